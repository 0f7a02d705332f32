//! What the lab needs to train an evaluation. It is no part of the public interface, and may change in any version.

mod encoder;
mod fitting;
mod sieve;

pub use encoder::{Encoder, families, glance};
pub use fitting::{evaluate, weights, weights_in_use, weights_source};
pub use sieve::Sieve;

use hpchess_rules::{Numbers, Ruleset};

pub use crate::network::{
    CENTIPAWNS, HIDDEN, INPUT_SCALE, MAX_OUTPUT_WEIGHT, OUTPUT_SCALE, flatten,
    inputs::{Factor, Family},
    write,
};
use crate::{
    Network, Request,
    strategy::{Strategy, code, with_strategy},
};
pub use crate::{
    endings::{Finding, can_stall, defend},
    search::{Dial, Tuning},
    strategy::temperament,
};

/// A search that spends these nodes as it would its share of a clock, and keeps what earlier searches learnt. That is worth
/// more for each node than a plain limit, and a whole game still repeats.
pub fn effort(nodes: u64) -> Request {
    Request { effort: Some(nodes), ..Request::default() }
}

/// The constants that the search uses under some rules.
pub fn tuning(numbers: &Numbers) -> Tuning {
    with_strategy!(code(numbers), S => S::new(numbers).tuning())
}

/// A search with other constants.
pub fn with_tuning(request: Request, tuning: Tuning) -> Request {
    Request { tuning: Some(Box::new(tuning)), ..request }
}

/// The network that comes with the engine for some rules, if there is one.
pub fn built_in(ruleset: &Ruleset) -> Option<Network> {
    Network::embedded(ruleset).cloned()
}
