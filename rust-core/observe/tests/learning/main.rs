//! From the lines of a trace to the records of a page, on classes that `javac` made.

mod inputs;
mod outcomes;
mod reader;
mod script;
mod state;

fn seeded() -> proptest::prelude::ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::prelude::ProptestConfig { rng_seed, cases: 64, ..Default::default() }
}
