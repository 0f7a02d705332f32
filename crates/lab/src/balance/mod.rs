//! What self-play games say about a design. A [`Tally`] makes a [`Report`] of them, and two reports make a
//! [`Comparison`].

mod choice;
mod compare;
mod comparison;
mod deeds;
mod drama;
mod figures;
mod findings;
mod glance;
mod mechanics;
mod pieces;
mod read;
mod report;
mod results;
mod skill;
mod summary;
mod tally;
pub(crate) mod text;
mod typical;
mod warnings;
mod worth;

pub use comparison::*;
pub(crate) use glance::Glance;
pub use report::*;
pub use tally::{Tally, measure};
