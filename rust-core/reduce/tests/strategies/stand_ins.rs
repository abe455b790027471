use std::cmp::Reverse;

use proptest::prelude::*;
use tsr_reduce::{Suite, stand_ins, stand_ins_of};

use crate::naive::{self, best, marked, row};
use crate::suites::{priced, seeded, suite};

fn naive_stand_ins(suite: &Suite, kept: &[bool], test: usize) -> Vec<u32> {
    let holders = |requirement| -> Vec<usize> {
        marked(kept).into_iter().filter(|&t| suite.tests[t].covers.contains(requirement)).collect()
    };
    let mut open = &row(suite, test) & &naive::covered(suite, kept);
    let mut chosen = Vec::new();
    while let Some(rarest) = open.iter().copied().min_by_key(|&r| holders(r).len()) {
        let rating = |&t: &usize| ((&row(suite, t) & &open).len(), Reverse(row(suite, t).len()));
        let next = best(holders(rarest), rating).unwrap();
        open = &open - &row(suite, next);
        chosen.push(next as u32);
    }
    chosen
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn stand_ins_cover_a_dropped_test_from_its_rarest_requirement_on(
        suite in priced(16),
        kept in prop::collection::vec(any::<bool>(), 16),
    ) {
        let kept = &kept[..suite.tests.len()];
        for (test, found) in stand_ins(&suite, kept).into_iter().enumerate() {
            let expected = if kept[test] { vec![] } else { naive_stand_ins(&suite, kept, test) };
            prop_assert_eq!(&found, &expected);
            prop_assert_eq!(stand_ins_of(&suite, kept, test), expected);
        }
    }
}

#[test]
fn of_very_many_candidates_those_near_by_id_are_tried() {
    let suite = suite(&[(1.0, &[0][..]); 999]);
    let kept: Vec<bool> = (0..999).map(|test| ![0, 500, 998].contains(&test)).collect();
    let found = stand_ins(&suite, &kept);
    assert_eq!([&found[0], &found[500], &found[998]], [&[1], &[372], &[742]]);
}
