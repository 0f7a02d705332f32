//! The lab, a module for each part.

mod estimators;
mod faults;
mod goals;
mod mixed;
mod pages;
mod stalls;
mod strength;
mod sweeps;
mod tally;
