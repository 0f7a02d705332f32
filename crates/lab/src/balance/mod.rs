//! What self-play games say about a design. A [`Tally`] makes a [`Report`] of them, and two reports make a
//! [`Comparison`]. More make a [`Lineup`].

mod activity;
mod cast;
mod choice;
mod compare;
mod comparison;
mod drama;
mod figures;
mod findings;
mod glance;
mod lineup;
mod mechanics;
mod pieces;
mod read;
mod report;
mod results;
pub(crate) mod rule_changes;
mod skill;
mod stalls;
mod summary;
mod tally;
mod typical;
mod warnings;
mod worth;

pub(crate) use compare::letter;
pub use comparison::{Comparison, Figure, RuleChange};
pub(crate) use glance::Glance;
pub use lineup::{Lineup, Setting, Trend};
pub use report::{
    Calibration, Choice, Distribution, Doubling, Drama, Ending, Heat, Histogram, Mechanic, MechanicKind,
    Moment, PieceReport, Point, Report, Results, Setup, TypicalGame, Warning, WarningKind,
};
pub use stalls::{Stall, StallExample, StallKind};
pub use tally::{Tally, measure};
