//! What holds for every strategy.

use proptest::prelude::*;
use tsr_reduce::{Error, Note, Reason, Strategy};

use crate::naive::{self, is_sound, marked, reaches, row};
use crate::suites::{seeded, select, select_after, suite, tangled};

const STRATEGIES: [&str; 14] = [
    "balanced",
    "balanced:extra=0",
    "budget:time=50%",
    "cluster",
    "cluster:cut=loss:ties=random",
    "greedy",
    "greedy:cost=time:coverage=80",
    "hgs:cost=time",
    "delayed-greedy:cost=time",
    "two-optimal:cost=time",
    "optimal",
    "optimal:cost=count",
    "prioritize",
    "prioritize:order=random",
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn pins_needs_and_promised_coverage_hold_whatever_the_previous_selection(
        suite in tangled(16),
        previous in prop::collection::vec(any::<Option<bool>>(), 16),
    ) {
        for name in STRATEGIES {
            let strategy: Strategy = name.parse().unwrap();
            for previous in [None, Some(&previous[..suite.tests.len()])] {
                let kept = tsr_reduce::select(&suite, &strategy, previous).unwrap().kept;
                prop_assert!(is_sound(&suite, &kept), "{}", name);
                prop_assert!(strategy.may_lose_coverage() || reaches(&suite, &kept, 100), "{}", name);
                prop_assert!(!name.contains("coverage=80") || reaches(&suite, &kept, 80));
            }
        }
    }

    #[test]
    fn selecting_again_from_the_same_recording_changes_nothing(suite in tangled(16)) {
        for name in STRATEGIES {
            let first = select(&suite, name);
            let second = select_after(&suite, name, &first.kept);
            prop_assert_eq!((first.kept, first.reasons), (second.kept, second.reasons), "{}", name);
        }
    }

    #[test]
    fn each_reason_is_true(suite in tangled(16), name in prop::sample::select(&STRATEGIES[..])) {
        let selection = select(&suite, name);
        for (test, reason) in selection.reasons.into_iter().enumerate() {
            let mut others = selection.kept.clone();
            let is_kept = std::mem::take(&mut others[test]);
            let is_covered = row(&suite, test).is_subset(&naive::covered(&suite, &others));
            let is_needed =
                marked(&others).into_iter().any(|t| suite.tests[t].needs.contains(&(test as u32)));
            prop_assert_eq!(reason == Reason::Pinned, suite.tests[test].pinned);
            prop_assert!(match reason {
                Reason::Needed => is_needed,
                Reason::SecondCheck => is_kept && is_covered,
                Reason::Covered => !is_kept && is_covered,
                Reason::CoversNothing => !is_kept && row(&suite, test).is_empty(),
                Reason::OverBudget | Reason::PastTarget | Reason::InKeptCluster | Reason::LateInOrder => {
                    !is_kept && !is_covered
                }
                _ => is_kept,
            }, "{}: test {} is {}", name, test, reason);
        }
    }
}

#[test]
fn the_default_gives_each_test_a_plain_reason() {
    let mut suite =
        suite(&[(1.0, &[0, 1]), (2.0, &[0]), (90.0, &[1]), (5.0, &[]), (5.0, &[]), (50.0, &[])]);
    suite.tests[3].pinned = true;
    suite.tests[3].needs = vec![4];
    let reasons: Vec<String> =
        select(&suite, "balanced").reasons.iter().map(Reason::to_string).collect();
    let expected = [
        "adds coverage",
        "cheap second check",
        "covered by kept tests",
        "pinned",
        "needed by a kept test",
        "covers nothing",
    ];
    assert_eq!(reasons, expected);
}

#[test]
fn a_ring_as_long_as_the_suite_goes_as_one() {
    let mut suite = suite(&vec![(1.0, &[0][..]); 20_000]);
    (0..).zip(&mut suite.tests).for_each(|(number, test)| test.needs = vec![(number + 1) % 20_000]);
    assert!(!select(&suite, "optimal").kept.contains(&false));
    assert!(!select(&suite, "budget:time=99%").kept.contains(&true));
}

#[test]
fn absurd_times_still_give_a_cover() {
    let suite = suite(&[
        (f64::MAX, &[0, 1]),
        (f64::MAX, &[1, 2]),
        (1e-300, &[0, 2]),
        (1e25, &[1, 3]),
        (0.0, &[3]),
    ]);
    for name in ["balanced", "optimal", "hgs:cost=time", "two-optimal:cost=time"] {
        assert!(reaches(&suite, &select(&suite, name).kept, 100), "{name}");
    }
}

#[test]
fn clustering_names_its_cut_and_warns_of_the_presets() {
    let suite = suite(&[(1.0, &[0]), (1.0, &[0]), (1.0, &[1])]);
    let notes = select(&suite, "cluster").notes;
    assert_eq!(notes[0].to_string(), "cut the cosine tree at 75%, into 2 clusters");
    assert!(notes[1].is_warning() && notes[1].to_string().contains("lose coverage and faults"));
    assert!(!select(&suite, "cluster:cut=100").notes.iter().any(Note::is_warning));
}

#[test]
fn a_pinned_test_stands_for_its_cluster_if_none_is_larger() {
    let mut suite = suite(&[(1.0, &[0]), (9.0, &[0]), (1.0, &[1])]);
    suite.tests[1].pinned = true;
    assert_eq!(select(&suite, "cluster").kept, [false, true, true]);
}

#[test]
fn previous_verdicts_of_another_suite_are_refused() {
    let result = tsr_reduce::select(&suite(&[(1.0, &[0])]), &Strategy::default(), Some(&[]));
    assert_eq!(result, Err(Error::PreviousMismatch { verdicts: 0, tests: 1 }));
}
