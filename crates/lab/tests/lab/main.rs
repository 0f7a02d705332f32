//! The lab, a module for each part.

mod estimators;
mod faults;
mod strength;
mod tally;
