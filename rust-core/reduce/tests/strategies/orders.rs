use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use tsr_reduce::Suite;

use crate::naive::{self, Set, best, dropped, marked, row};
use crate::suites::{priced, seeded, select, suite, tangled};

fn head(suite: &Suite, order: &[usize], drop: usize) -> Vec<bool> {
    let mut kept = naive::pinned(suite);
    let room = (kept.len() - kept.len() * drop / 100).saturating_sub(marked(&kept).len());
    order.iter().take(room).for_each(|&test| kept[test] = true);
    kept
}

fn additional(suite: &Suite) -> Vec<usize> {
    let pinned = naive::pinned(suite);
    let (mut left, mut covered) = (dropped(suite, &pinned), naive::covered(suite, &pinned));
    let mut order = Vec::new();
    while !left.is_empty() {
        if left.iter().all(|&test| row(suite, test).is_subset(&covered)) {
            covered.clear();
        }
        let next = best(left.clone(), |&test| (&row(suite, test) - &covered).len()).unwrap();
        covered.extend(row(suite, next));
        left.retain(|&test| test != next);
        order.push(next);
    }
    order
}

fn random(suite: &Suite, seed: u64, stream: u64) -> Vec<usize> {
    let mut order: Vec<usize> =
        (0..suite.tests.len()).filter(|&t| !suite.tests[t].pinned).collect();
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(stream);
    order.shuffle(&mut random);
    order
}

/// The area under the curve of coverage over tests.
fn area(suite: &Suite, order: &[usize]) -> usize {
    let mut covered: Set = naive::covered(suite, &naive::pinned(suite));
    let mut after = |&test: &usize| {
        covered.extend(suite.tests[test].covers.iter());
        covered.len()
    };
    order.iter().map(&mut after).sum()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn each_order_keeps_the_head_of_its_plain_version(suite in priced(20), drop in 0..=100usize) {
        let mut total = dropped(&suite, &naive::pinned(&suite));
        total.sort_by_key(|&test| std::cmp::Reverse(suite.tests[test].covers.len()));
        let orders = [("total", total), ("additional", additional(&suite)), ("random", random(&suite, 7, 0))];
        for (name, order) in orders {
            let kept = select(&suite, &format!("prioritize:order={name}:drop={drop}:seed=7")).kept;
            prop_assert_eq!(kept, head(&suite, &order, drop), "{}", name);
        }
    }

    #[test]
    fn needed_tests_count_against_the_head(suite in tangled(12), drop in 0..=100usize) {
        let count = suite.tests.len();
        let room = (count - count * drop / 100).max(marked(&naive::pinned(&suite)).len());
        let kept = select(&suite, &format!("prioritize:drop={drop}")).kept;
        prop_assert!(marked(&kept).len() <= room);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn random_search_keeps_the_head_of_the_best_of_a_thousand_orders(suite in priced(12)) {
        let orders = (0..1000).map(|stream| random(&suite, 3, stream));
        let scored = orders.map(|order| (area(&suite, &order), order)).collect();
        let (_, order) = best(scored, |scored| scored.0).unwrap();
        let kept = select(&suite, "prioritize:order=random-search:drop=50:seed=3").kept;
        prop_assert_eq!(kept, head(&suite, &order, 50));
    }
}

#[test]
fn another_seed_gives_another_order() {
    let suite = suite(&[(1.0, &[0][..]); 40]);
    let kept = |seed| select(&suite, &format!("prioritize:order=random:seed={seed}")).kept;
    assert_ne!(kept(0), kept(1));
}
