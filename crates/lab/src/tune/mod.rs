//! Searching a ruleset's numbers toward a designer's goals.

mod check;
mod goals;
mod knob;
mod log;
mod measure;
mod search;
mod summary;
mod tuner;

pub use check::{Check, Verdict};
pub use goals::Goals;
pub use tuner::{Progress, Settings, Tuner};
