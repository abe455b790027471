//! Suites to test on. Few requirements and few distinct times make ties common.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tsr_reduce::{Selection, Suite, Test};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A suite of tests `t000`, `t001`, … from their times and requirements.
pub fn suite(tests: &[(f64, &[u32])]) -> Suite {
    let test = |(number, &(millis, covers)): (usize, &(f64, &[u32]))| Test {
        id: format!("t{number:03}"),
        millis,
        covers: covers.iter().copied().collect(),
        ..Test::default()
    };
    let last = tests.iter().flat_map(|test| test.1).max();
    Suite {
        tests: tests.iter().enumerate().map(test).collect(),
        requirements: last.map_or(0, |&last| last as usize + 2),
        ..Suite::default()
    }
}

/// Suites with pinned tests and set-ups, but no needs.
pub fn priced(most_tests: usize) -> impl Strategy<Value = Suite> {
    let millis = || prop::sample::select(vec![0.0, 1.0, 1.0, 2.0, 3.0, 7.0]);
    let test = (millis(), vec(0..14u32, 0..6), prop::bool::weighted(0.06), vec(0..3u32, 0..3));
    (vec(test, 0..=most_tests), vec(millis(), 3), millis(), any::<bool>()).prop_map(
        |(tests, setup_millis, shared_millis, has_setups)| {
            let mut suite = suite(&tests.iter().map(|t| (t.0, &t.1[..])).collect::<Vec<_>>());
            for (test, (_, _, pinned, setups)) in suite.tests.iter_mut().zip(tests) {
                test.pinned = pinned;
                test.setups = if has_setups { setups } else { Vec::new() };
            }
            Suite { setup_millis, shared_millis, ..suite }
        },
    )
}

/// Suites with all of the cost model: chains and rings of needs too.
pub fn tangled(most_tests: usize) -> impl Strategy<Value = Suite> {
    let link = (any::<usize>(), any::<usize>(), prop::bool::weighted(0.3));
    (priced(most_tests), vec(link, 0..5)).prop_map(|(mut suite, links)| {
        let count = suite.tests.len();
        for (from, to, mutual) in links.into_iter().filter(|_| count > 0) {
            suite.tests[from % count].needs.push((to % count) as u32);
            if mutual {
                suite.tests[to % count].needs.push((from % count) as u32);
            }
        }
        suite
    })
}

pub fn select(suite: &Suite, strategy: &str) -> Selection {
    tsr_reduce::select(suite, &strategy.parse().unwrap(), None).unwrap()
}

pub fn select_after(suite: &Suite, strategy: &str, previous: &[bool]) -> Selection {
    let previous: Vec<_> = previous.iter().copied().map(Some).collect();
    tsr_reduce::select(suite, &strategy.parse().unwrap(), Some(&previous)).unwrap()
}
