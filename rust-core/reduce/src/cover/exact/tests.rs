use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::problem::Problem;
use crate::{Suite, Test};

fn knot(seed: u64) -> Suite {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let test = |_| Test {
        millis: random.random_range(4..9).into(),
        covers: (0..4).map(|_| random.random_range(0..20)).collect(),
        setups: vec![random.random_range(0..4)],
        ..Test::default()
    };
    let tests = (0..30).map(test).collect();
    Suite { tests, requirements: 20, setup_millis: vec![0.0, 3.0, 5.0, 9.0], ..Suite::default() }
}

#[test]
fn a_search_that_runs_out_of_work_gives_a_cover_and_a_true_bound() {
    let mut unproven = 0;
    for (seed, cost, percent) in [
        (0, Cost::Count, 100.0),
        (1, Cost::Time, 100.0),
        (2, Cost::Time, 90.0),
        (3, Cost::Count, 90.0),
    ] {
        let problem = Problem::new(&knot(seed), None).unwrap();
        let target = problem.target(percent);
        let search = |steps| {
            let mut basket = Basket::pinned(&problem);
            let bound = cover_within(&mut basket, cost, target, |_, _| Work(steps));
            assert!(basket.covered() >= target);
            (bound, basket.spent(cost))
        };
        let (proven, least) = search(u64::MAX);
        assert_eq!(proven, least);
        for (bound, spent) in [0, 5_000, 50_000, 200_000, 400_000].map(search) {
            assert!(bound <= least && least <= spent, "{bound} <= {least} <= {spent}");
            unproven += usize::from(bound < spent);
        }
    }
    assert!(unproven >= 4);
}
