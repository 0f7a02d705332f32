//! The lab, a module for each part.

mod strength;
