//! What the lab needs to train an evaluation. It is no part of the public interface, and may change in any version.

mod encoder;
mod fitting;
mod sieve;

pub use encoder::{Encoder, families, glance};
pub use fitting::{evaluate, weights, weights_source};
pub use sieve::Sieve;

use crate::Request;
pub use crate::network::{
    CENTIPAWNS, HIDDEN, INPUT_SCALE, MAX_OUTPUT_WEIGHT, OUTPUT_SCALE, flatten,
    inputs::{Factor, Family},
    write,
};

/// A search that begins no depth past half these nodes, and keeps what earlier searches learnt. That is worth
/// more for each node than a plain limit, and a whole game still repeats.
pub fn effort(nodes: u64) -> Request {
    Request { effort: Some(nodes), ..Request::default() }
}
