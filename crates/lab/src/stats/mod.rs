//! Statistics. Every interval is at 95%.

mod counts;
mod difference;
mod elo;
mod estimate;
mod interval;
mod likelihood;
mod logistic;
pub mod matrix;
mod ratio;
mod sprt;
mod unit;

pub use counts::Counts;
pub use difference::{allow_for_many, difference, p_value};
pub(crate) use elo::{ELO_PER_LOGIT, elo_of};
pub use elo::{Pentanomial, expected_score};
pub use estimate::Estimate;
use estimate::Z95;
pub use logistic::{Fit, Logistic};
pub use ratio::{Ratio, proportion};
pub use sprt::{Hypothesis, Sprt};
pub use unit::Unit;
