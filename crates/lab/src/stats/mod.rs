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

pub use counts::Counts;
pub use difference::{allow_for_many, difference, p_value};
pub use elo::{ELO_PER_LOGIT, Pentanomial, elo_of, expected_score};
pub use estimate::{Estimate, Z95};
pub use logistic::{Fit, Logistic};
pub use ratio::{Ratio, proportion};
pub use sprt::{Hypothesis, Sprt};
