//! Seeded properties of the rules, under random rulesets and set-ups.

mod allocation;
mod arbitrary_text;
mod generator;
mod history;
mod mixed;
mod naive;
mod round_trips;
mod samples;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, so a failure needs no file to recur.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2008), failure_persistence: None, ..Config::default() }
}
