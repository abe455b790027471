use proptest::prelude::*;
use tsr_reduce::cluster::{Measure, dendrogram};
use tsr_reduce::{Note, Suite};

use crate::naive::{self, best, dropped, marked, price, spent, with};
use crate::suites::{priced, seeded, select, suite, tangled};

fn refill(suite: &Suite, mut kept: Vec<bool>, limit: f64) -> Vec<bool> {
    let tree = dendrogram(suite, Measure::Cosine).unwrap();
    let cuts = [0.1, 0.05, 0.02, 0.005].map(|height| tree.labels(height));
    loop {
        let worth = |has: &dyn Fn(usize) -> bool| {
            0.5f64.powi(marked(&kept).into_iter().filter(|&test| has(test)).count() as i32)
        };
        let ratio = |&test: &usize| {
            let covers = suite.tests[test].covers.iter();
            let covers = covers.map(|r| worth(&|other| suite.tests[other].covers.contains(r)));
            let clusters = cuts.iter().map(|cut| worth(&|other| cut[other] == cut[test]));
            covers.chain(clusters).sum::<f64>() / price(suite, &kept, test, "time")
        };
        let mut tests = dropped(suite, &kept);
        tests.retain(|&test| spent(suite, &with(suite, &kept, test), "time") <= limit);
        let Some(next) = best(tests, ratio) else { return kept };
        kept = with(suite, &kept, next);
    }
}

fn share(suite: &Suite, percent: u32) -> f64 {
    spent(suite, &vec![true; suite.tests.len()], "time") * f64::from(percent) / 100.0
}

/// The least that is paid before any test runs.
fn start_up(suite: &Suite) -> f64 {
    let none = vec![false; suite.tests.len()];
    let set_up = |test| {
        let mut free = suite.clone();
        free.tests.iter_mut().for_each(|test| test.millis = 0.0);
        spent(&free, &with(&free, &none, test), "time")
    };
    (0..suite.tests.len()).map(set_up).reduce(f64::min).unwrap_or(0.0)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn balanced_adds_to_the_fastest_cover_what_a_full_rescan_adds(suite in priced(18), extra in 1..60u32) {
        let cover = select(&suite, "optimal").kept;
        let limit = spent(&suite, &cover, "time") + share(&suite, extra);
        let kept = select(&suite, &format!("balanced:extra={extra}")).kept;
        prop_assert_eq!(kept, refill(&suite, cover, limit));
    }

    #[test]
    fn budget_starts_from_the_cover_if_it_fits(suite in priced(18), percent in 0..=100u32) {
        let (cover, limit) = (select(&suite, "optimal").kept, share(&suite, percent));
        prop_assume!(percent == 0 || start_up(&suite) < limit);
        let start = if spent(&suite, &cover, "time") <= limit { cover } else { naive::pinned(&suite) };
        let kept = select(&suite, &format!("budget:time={percent}%")).kept;
        prop_assert_eq!(kept, refill(&suite, start, limit));
    }

    #[test]
    fn only_pinned_tests_pass_a_budget_and_then_it_says_so(
        suite in tangled(16),
        previous in prop::collection::vec(any::<Option<bool>>(), 16),
        millis in 0..40u32,
    ) {
        let strategy = format!("budget:time={millis}ms").parse().unwrap();
        for previous in [None, Some(&previous[..suite.tests.len()])] {
            let selection = tsr_reduce::select(&suite, &strategy, previous).unwrap();
            let says = |is_it: fn(&Note) -> bool| selection.notes.iter().any(is_it);
            let start_up = selection.notes.iter().find_map(|note| match note {
                Note::StartUpOverBudget { start_up_millis, .. } => Some(*start_up_millis),
                _ => None,
            });
            prop_assert!(start_up.is_none_or(|start_up| start_up >= millis.into()));
            let is_over = suite.millis(&selection.kept) > start_up.unwrap_or(0.0) + f64::from(millis);
            prop_assert!(!is_over || selection.kept == naive::pinned(&suite));
            prop_assert_eq!(says(|note| matches!(note, Note::PinnedOverBudget { .. })), is_over);
            let loses = !naive::reaches(&suite, &selection.kept, 100);
            prop_assert_eq!(says(|note| matches!(note, Note::CoverOverBudget { .. })), loses);
        }
    }
}

#[test]
fn a_budget_that_is_too_small_says_what_it_costs() {
    let mut suite = suite(&[(1500.0, &[0, 1]), (40.0, &[2])]);
    let notes = |suite: &Suite, strategy| -> Vec<String> {
        select(suite, strategy).notes.iter().map(Note::to_string).collect()
    };
    assert_eq!(
        notes(&suite, "budget:time=1s"),
        ["full coverage takes 1.54 s, which does not fit the budget of 1.00 s: 2 of 3 \
          requirements are lost"]
    );
    assert_eq!(
        notes(&suite, "budget:time=5ms")[0],
        "no test fits the budget of 5.00 ms; raise the budget"
    );
    suite.tests[1].pinned = true;
    assert!(notes(&suite, "budget:time=5ms")[0].starts_with("the pinned tests alone take 40.0 ms"));
}

#[test]
fn a_budget_below_start_up_buys_time_in_tests() {
    let mut suite = suite(&[(1500.0, &[0, 1]), (40.0, &[2]), (30.0, &[1])]);
    suite.shared_millis = 2000.0;
    let selection = select(&suite, "budget:time=100ms");
    assert_eq!(selection.kept, [false, true, true]);
    assert!(selection.notes[0].to_string().starts_with("start-up alone takes 2.00 s"));
}

#[test]
fn the_whole_time_as_a_budget_keeps_every_test() {
    let suite = suite(&[(0.1, &[0]), (0.2, &[0]), (0.7000007, &[])]);
    assert_eq!(select(&suite, "budget:time=100%").kept, [true; 3]);
}
