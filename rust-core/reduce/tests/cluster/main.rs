//! Checks clustering against an oracle, on suites that are full of ties.

mod cuts;
mod naive;
mod suites;
mod trees;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() }
}
