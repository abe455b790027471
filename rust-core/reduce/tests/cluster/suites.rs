//! Suites to cluster.

use proptest::collection::vec;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tsr_reduce::{Row, Suite, Test};

pub fn of_rows(rows: impl IntoIterator<Item = Row>) -> Suite {
    let test = |(number, covers)| Test { id: format!("t{number:06}"), covers, ..Test::default() };
    let tests: Vec<Test> = rows.into_iter().enumerate().map(test).collect();
    let last = tests.iter().filter_map(|test| test.covers.iter().last()).max();
    Suite { tests, requirements: last.map_or(0, |last| last as usize + 1), ..Suite::default() }
}

/// Few blocks of requirements and few durations make equal tests, columns and distances common.
pub fn with_ties() -> impl Strategy<Value = Suite> {
    let test = (vec(0..6u32, 0..4), 1..4u32, vec(0..5u32, 0..2), 0..3u32);
    (vec(test, 0..16), vec(prop_oneof![3 => Just(1), 1 => 1..22u32], 6)).prop_map(
        |(tests, lengths)| {
            let block = |&block: &u32| 25 * block..25 * block + lengths[block as usize];
            let mut suite =
                of_rows(tests.iter().map(|test| test.0.iter().flat_map(block).collect()));
            for (test, (_, millis, kills, setup)) in suite.tests.iter_mut().zip(tests) {
                (test.millis, test.kills, test.setups) =
                    (millis.into(), Row::from_iter(kills), vec![setup]);
            }
            Suite {
                mutants: Some(5),
                setup_millis: vec![0.0, 2.0, 7.0],
                shared_millis: 3.0,
                ..suite
            }
        },
    )
}

/// Families of similar tests around a shared core: enough of them for some columns to be rare.
pub fn with_families(seed: u64, tests: usize, core: u32) -> Suite {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    of_rows((0..tests).map(|_| {
        let family = random.random_range(0..tests as u32 / 2);
        let own = core + 20 * family..core + 20 * family + family % 7 * 4;
        let shared = 0..core * (family % 4) / 3;
        shared.chain(own).filter(|_| random.random_ratio(24, 25)).collect()
    }))
}
