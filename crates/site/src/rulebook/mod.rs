//! The rules as people read them, on the site and in the terminal.

mod battle;
mod diagrams;
mod hitpoint;

pub use diagrams::{Example, Range};
use hpchess_rules::{Ruleset, Variant};

/// A game's rules in words, with one ruleset's numbers in them.
#[derive(Debug)]
pub struct Rulebook {
    pub credit: &'static str,
    /// Where the original can be read.
    pub source: &'static str,
    /// How each role moves, pawn first.
    pub movement: [&'static str; 6],
    /// What a newcomer must know to begin.
    pub primer: Vec<String>,
    /// Moves to show the notation, with what each does.
    pub examples: [(&'static str, &'static str); 3],
    pub original_heading: &'static str,
    pub original: Vec<String>,
    pub rulings: Vec<String>,
    /// What the ruleset's switches make of the original rules.
    pub switches: Vec<String>,
}

impl Rulebook {
    pub fn of(ruleset: &Ruleset) -> Rulebook {
        match ruleset.variant() {
            Variant::Hitpoint => hitpoint::text(ruleset.numbers()),
            Variant::Battle => battle::text(ruleset.numbers()),
            other => unreachable!("the rules of {other} have no text"),
        }
    }
}
