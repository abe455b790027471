use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use tsr_reduce::{Cost, Note, Suite};

use crate::naive::{self, is_sound, reaches, spent};
use crate::suites::{seeded, select, suite, tangled};

fn is_cheapest(suite: &Suite) -> Result<(), TestCaseError> {
    let all = naive::coverable(suite).len();
    let selections: Vec<_> =
        naive::selections(suite).map(|kept| (naive::covered(suite, &kept).len(), kept)).collect();
    for (cost, percent) in [("count", 100), ("time", 100), ("count", 80), ("time", 60)] {
        let covers = selections.iter().filter(|(covered, _)| covered * 100 >= all * percent);
        let least = covers.map(|(_, kept)| spent(suite, kept, cost)).fold(f64::MAX, f64::min);
        let strategy = format!("optimal:cost={cost}:coverage={percent}");
        let selection = select(suite, &strategy);
        prop_assert!(is_sound(suite, &selection.kept) && reaches(suite, &selection.kept, percent));
        prop_assert_eq!(spent(suite, &selection.kept, cost), least, "{}", strategy);
        let is_proven = matches!(selection.notes[..], [Note::Optimal { .. }]);
        prop_assert_eq!(is_proven, selection.kept.contains(&true), "{:?}", selection.notes);
    }
    Ok(())
}

/// Rows of one size rarely subsume each other, so the search has to branch.
fn knotty() -> impl Strategy<Value = Suite> {
    (tangled(11), vec((btree_set(0..9u32, 3), 4..7u8), 11)).prop_map(|(mut suite, tests)| {
        for (test, (covers, millis)) in suite.tests.iter_mut().zip(tests) {
            (test.covers, test.millis) = (covers.into_iter().collect(), millis.into());
        }
        Suite { requirements: 9, ..suite }
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn optimal_proves_the_least_cost_of_all_subsets(suite in tangled(10)) {
        is_cheapest(&suite)?;
    }

    #[test]
    fn optimal_proves_the_least_cost_where_no_reduction_applies(suite in knotty()) {
        is_cheapest(&suite)?;
    }
}

#[test]
fn a_set_up_is_paid_once_for_all_its_tests() {
    let mut suite =
        suite(&[(1.0, &[0]), (1.0, &[1]), (1.0, &[2]), (5.0, &[0]), (5.0, &[1]), (5.0, &[2])]);
    suite.tests[..3].iter_mut().for_each(|test| test.setups = vec![0]);
    suite.setup_millis = vec![10.0];
    let selection = select(&suite, "optimal");
    assert_eq!(naive::marked(&selection.kept), [0, 1, 2]);
    assert_eq!(selection.notes, [Note::Optimal { cost: Cost::Time, spent: 13.0 }]);

    suite.setup_millis = vec![13.0];
    assert_eq!(naive::marked(&select(&suite, "optimal").kept), [3, 4, 5]);
}

#[test]
fn of_equal_tests_the_faster_is_kept_and_then_the_smaller_id() {
    let suite = suite(&[(2.0, &[0]), (1.0, &[0]), (1.0, &[0])]);
    for strategy in ["optimal", "optimal:cost=count"] {
        assert_eq!(select(&suite, strategy).kept, [false, true, false]);
    }
}
