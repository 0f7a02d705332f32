//! The questions that need no stored game. Each is the body of a route, with a method that answers it.

pub mod lesson;
pub mod pgn;
pub mod position;
pub mod puzzles;
pub mod rulesets;
