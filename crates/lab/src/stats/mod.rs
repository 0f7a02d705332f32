//! Statistics. Every interval is at 95%.

mod estimate;

pub use estimate::{Estimate, Z95};
