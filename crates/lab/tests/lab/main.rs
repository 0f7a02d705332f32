//! The lab, a module for each part.

mod estimators;
mod faults;
mod goals;
mod strength;
mod tally;
