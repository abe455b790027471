//! The ledger's bitmaps, against records that are plain lists.

use proptest::prelude::*;
use tsr_impact::decide::{Reason, Verdict, decide, keep_together};
use tsr_impact::input::{Input, Kind};
use tsr_impact::ledger::{Compared, Draft, Ledger, Page, Ran, Record, compact};

const TESTS: [&str; 3] = ["p.ATest#a", "p.ATest#b", "p.BTest#c"];
const METHODS: usize = 4;

/// One test's run. Each method has a version, or was not entered.
#[derive(Clone, Debug)]
struct Run {
    test: usize,
    failed: bool,
    versions: Vec<Option<u64>>,
}

fn runs() -> impl Strategy<Value = Vec<Run>> {
    let versions = prop::collection::vec(prop::option::of(1..3u64), METHODS);
    let run = (0..TESTS.len(), prop::bool::weighted(0.2), versions);
    prop::collection::vec(
        run.prop_map(|(test, failed, versions)| Run { test, failed, versions }),
        0..16,
    )
}

fn today() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(1..3u64, METHODS)
}

/// Pages of `size` runs, dated in their order.
fn pages(runs: &[Run], size: usize) -> Vec<Page> {
    let dated: Vec<(u64, &Run)> = (0..).zip(runs).collect();
    let page = |runs: &[(u64, &Run)]| {
        let mut draft = Draft::default();
        for &(written, run) in runs {
            let entered =
                run.versions.iter().enumerate().filter_map(|(at, version)| Some((at, (*version)?)));
            let set = draft.set_of(
                entered.map(|(at, version)| Input::new(Kind::Method, at.to_string(), version)),
            );
            let fact = Ran { failed: run.failed, ..Ran::default() };
            draft.page.tests.push(Record {
                name: TESTS[run.test].into(),
                sets: vec![set],
                written,
                fact,
            });
        }
        draft.page
    };
    dated.chunks(size).map(page).collect()
}

fn skipped(pages: Vec<Page>, today: &[u64]) -> [bool; 3] {
    let holds = |input: &Input| today[input.name.parse::<usize>().unwrap()] == input.hash;
    let pages: Vec<Compared> = pages.into_iter().map(|page| Compared::new(page, holds)).collect();
    let ledger = Ledger::of(&pages);
    TESTS.map(|id| decide(ledger.tests.get(id), |_| true).is_none())
}

fn naively_skipped(runs: &[Run], today: &[u64]) -> [bool; 3] {
    let matches = |run: &&Run| {
        run.versions.iter().zip(today).all(|(then, now)| then.is_none_or(|it| it == *now))
    };
    [0, 1, 2].map(|test| {
        let outcomes: Vec<bool> = runs
            .iter()
            .filter(matches)
            .filter(|run| run.test == test)
            .map(|run| run.failed)
            .collect();
        outcomes.contains(&false) && !outcomes.contains(&true)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_test_is_skipped_if_it_only_passed_on_these_inputs_however_pages_divide_the_runs(
        runs in runs(), today in today(), size in 1..6usize,
    ) {
        prop_assert_eq!(skipped(pages(&runs, size), &today), naively_skipped(&runs, &today));
    }

    #[test]
    fn joining_pages_changes_no_verdict(runs in runs(), today in today(), size in 1..6usize) {
        let joined = compact(&pages(&runs, size).iter().collect::<Vec<_>>(), runs.len(), |_| false);
        prop_assert!(joined.is_sound());
        prop_assert_eq!(skipped(vec![joined], &today), naively_skipped(&runs, &today));
    }

    #[test]
    fn joining_keeps_the_newest_different_runs_of_each_test(runs in runs(), today in today()) {
        let mut newest: Vec<Run> = Vec::new();
        for run in runs.iter().rev() {
            let own: Vec<_> = newest.iter().filter(|it| it.test == run.test).collect();
            if own.len() < 2 && !own.iter().any(|it| (it.failed, &it.versions) == (run.failed, &run.versions)) {
                newest.push(run.clone());
            }
        }
        let joined = compact(&pages(&runs, 3).iter().collect::<Vec<_>>(), 2, |_| false);
        prop_assert_eq!(joined.tests.len(), newest.len());
        prop_assert_eq!(skipped(vec![joined], &today), naively_skipped(&newest, &today));
    }
}

/// The reason for a test whose records, oldest first, have one input each. Only files hold.
fn reason(records: &[(Ran, Kind)]) -> String {
    let mut draft = Draft::default();
    for (written, (fact, kind)) in (0..).zip(records) {
        let sets = vec![draft.set_of([Input::new(*kind, "it", 1)])];
        draft.page.tests.push(Record { name: TESTS[0].into(), sets, written, fact: fact.clone() });
    }
    let pages = [Compared::new(draft.page, |input| input.kind == Kind::File)];
    match decide(Ledger::of(&pages).tests.get(TESTS[0]), |_| true) {
        Some(Reason::Changed(input)) => format!("{:?}", input.kind),
        other => format!("{other:?}"),
    }
}

#[test]
fn each_history_has_its_reason() {
    let (passed, failed) = (Ran::default(), Ran { failed: true, ..Ran::default() });
    let alone = Ran { partial: true, ..failed.clone() };
    let among_neighbours = Ran { needs_neighbours: true, ..Ran::default() };
    for (records, expected) in [
        (vec![], "Some(New)"),
        (vec![(passed.clone(), Kind::Method)], "Method"),
        (
            vec![(passed.clone(), Kind::Method), (failed.clone(), Kind::Field)],
            "Some(FailedLastTime)",
        ),
        (vec![(passed.clone(), Kind::File), (failed.clone(), Kind::Method)], "None"),
        (vec![(failed.clone(), Kind::File), (passed.clone(), Kind::File)], "Some(Flaky)"),
        (
            vec![(passed.clone(), Kind::File), (failed.clone(), Kind::Outside)],
            "Some(FailedLastTime)",
        ),
        (vec![(alone, Kind::File), (among_neighbours.clone(), Kind::File)], "None"),
        (vec![(failed, Kind::File), (among_neighbours, Kind::File)], "Some(Flaky)"),
    ] {
        assert_eq!(reason(&records), expected, "{records:?}");
    }
}

#[test]
fn a_test_brings_its_group_and_those_bring_the_neighbours_that_they_need() {
    let grouped = Ran { group: Some("steps".into()), ..Ran::default() };
    let (lonely, plain) = (Ran { needs_neighbours: true, ..grouped.clone() }, Ran::default());
    let verdict =
        |id: &'static str, last, reason| Verdict { id: id.into(), last: Some(last), reason };
    let mut verdicts = [
        verdict("p.BTest#neighbour", &plain, None),
        verdict("p.BTest#lonely", &lonely, None),
        verdict("p.ATest#bystander", &plain, None),
        verdict("p.ATest#first", &grouped, Some(Reason::Flaky)),
    ];
    keep_together(&mut verdicts);
    assert_eq!(
        verdicts.map(|it| it.reason),
        [Some(Reason::Tied), Some(Reason::Tied), None, Some(Reason::Flaky)]
    );
}
