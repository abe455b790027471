use std::collections::BTreeSet;

use proptest::prelude::*;
use tsr_reduce::cluster::{self, Clustered, Cut, Error, Measure, Options, Ties};
use tsr_reduce::{Figures, Row, Suite};

use crate::{naive, seeded, suites};

fn select(suite: &Suite, measure: Measure, cut: Cut) -> Clustered {
    cluster::select(suite, &Options { measure, cut, ..Options::default() }).unwrap()
}

/// The figures of a cut at each merge's height, and at the leaves.
fn recut_everywhere(suite: &Suite, options: Options) -> Vec<Figures> {
    let tree = cluster::dendrogram(suite, options.measure).unwrap();
    let heights = tree.merges.iter().map(|merge| merge.height).filter(|&height| height > 0.0);
    let percents = heights.map(|height| 100.0 * (1.0 - height / tree.root_height()));
    let figures = |percent| {
        let options = Options { cut: Cut::Percent(percent), ..options };
        suite.figures(&cluster::select_from(suite, &tree, &options).unwrap().kept)
    };
    let mut levels: Vec<_> = [100.0].into_iter().chain(percents).map(figures).collect();
    levels.dedup();
    levels
}

fn measures() -> impl Strategy<Value = Measure> {
    prop::sample::select(&Measure::ALL[..])
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_cluster_keeps_its_largest_test(
        suite in suites::with_ties(),
        measure in measures(),
        eighths in 0..=8u32,
    ) {
        let merges = naive::merges(&suite, measure);
        let percent = 12.5 * f64::from(eighths);
        for (cut, percent) in [(Cut::Percent(percent), percent), (Cut::Preset, measure.preset_cut())] {
            let representatives = naive::representatives(&suite, &merges, percent);
            let kept = (0..suite.tests.len() as u32).map(|t| representatives.contains(&t)).collect();
            let expected = Clustered { kept, representatives, cut_percent: percent };
            prop_assert_eq!(select(&suite, measure, cut), expected);
        }
    }

    #[test]
    fn the_sweep_gives_what_cutting_at_each_level_gives(
        suite in suites::with_ties(),
        measure in measures(),
        ties in prop_oneof![Just(Ties::Stable), Just(Ties::Random)],
        seed in 0..9u64,
    ) {
        let levels = cluster::sweep(&suite, &cluster::dendrogram(&suite, measure).unwrap(), ties, seed);
        let swept: Vec<_> = levels.iter().map(|level| level.figures).collect();
        prop_assert_eq!(swept, recut_everywhere(&suite, Options { measure, ties, seed, cut: Cut::Preset }));
    }

    #[test]
    fn no_level_is_nearer_to_the_loss_and_none_as_near_is_better(
        suite in suites::with_ties(),
        measure in measures(),
        loss in (0..=20u32).prop_map(|step| 5.0 * f64::from(step)),
    ) {
        let chosen = suite.figures(&select(&suite, measure, Cut::Loss(loss)).kept);
        for level in recut_everywhere(&suite, Options { measure, ..Options::default() }) {
            let further = (level.rc - loss).abs() - (chosen.rc - loss).abs();
            let no_better = (level.rc, chosen.rs) >= (chosen.rc, level.rs);
            prop_assert!(further > 1e-9 || further > -1e-9 && no_better);
        }
    }

    #[test]
    fn the_best_cut_drops_most_and_loses_no_fault(suite in suites::with_ties(), measure in measures()) {
        let chosen = suite.figures(&select(&suite, measure, Cut::Best).kept);
        let levels = recut_everywhere(&suite, Options { measure, ..Options::default() });
        let none_lost = suite.tests.iter().any(|test| !test.kills.is_empty()).then_some(0.0);
        let safe = levels.iter().filter(|level| level.rf == none_lost);
        prop_assert_eq!((chosen.rs, chosen.rf), (safe.fold(0.0, |most, level| level.rs.max(most)), none_lost));
    }
}

#[test]
fn random_ties_draw_from_the_largest_tests_alone() {
    let suite = suites::of_rows([0..3, 1..4, 1..3, 2..5].map(Row::from_iter));
    let draw = |seed| {
        let options =
            Options { cut: Cut::Percent(0.0), ties: Ties::Random, seed, ..Options::default() };
        cluster::select(&suite, &options).unwrap().representatives[0]
    };
    assert_eq!((0..30).map(draw).collect::<BTreeSet<_>>(), BTreeSet::from([0, 1, 3]));
    assert!((0..30).all(|seed| draw(seed) == draw(seed)));
}

#[test]
fn a_cut_that_cannot_be_made_is_refused() {
    let suite = suites::of_rows([Row::from_iter(0..3)]);
    let select = |cut| cluster::select(&suite, &Options { cut, ..Options::default() });
    assert_eq!(select(Cut::Best), Err(Error::NoKills));
    assert_eq!(select(Cut::Percent(100.5)), Err(Error::NotAPercentage(100.5)));
    assert!(matches!(select(Cut::Loss(f64::NAN)), Err(Error::NotAPercentage(_))));
}
