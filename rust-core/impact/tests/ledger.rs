//! The ledger's bitmaps, against records that are plain lists.

use proptest::prelude::*;
use tsr_impact::decide::{Reason, Terms, decide};
use tsr_impact::input::{Input, Kind};
use tsr_impact::ledger::{Compared, Draft, Ledger, Outcome, Page, Ran, Record, compact};
use tsr_impact::together::{Company, Verdict};

const TESTS: [&str; 3] = ["p.ATest#a", "p.ATest#b", "p.BTest#c"];
const METHODS: usize = 4;
const TERMS: Terms =
    Terms { matters: &|_| true, brings_back: &|_| true, trusted_since: 0, fresh_since: 0 };

fn ending(outcome: Outcome) -> Ran {
    Ran { outcome, ..Ran::default() }
}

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
            let fact = ending(if run.failed { Outcome::Failed } else { Outcome::Passed });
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
    TESTS.map(|id| decide(ledger.tests.get(id), &TERMS).is_none())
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
        let failed_last = runs.iter().rfind(|run| run.test == test).is_some_and(|run| run.failed);
        outcomes.contains(&false) && !outcomes.contains(&true) && !failed_last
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
        newest.reverse();
let joined = compact(&pages(&runs, 3).iter().collect::<Vec<_>>(), 2, |_| false);
        prop_assert_eq!(joined.tests.len(), newest.len());
        prop_assert_eq!(skipped(vec![joined], &today), naively_skipped(&newest, &today));
    }
}

/// The reason for a test whose records, oldest first, have one input each. Only files hold.
fn reason(records: &[(Outcome, Kind)], terms: &Terms) -> String {
    let mut draft = Draft::default();
    for (written, (outcome, kind)) in (0..).zip(records) {
        let sets = vec![draft.set_of([Input::new(*kind, "it", 1)])];
        draft.page.tests.push(Record {
            name: TESTS[0].into(),
            sets,
            written,
            fact: ending(*outcome),
        });
    }
    let pages = [Compared::new(draft.page, |input| input.kind == Kind::File)];
    match decide(Ledger::of(&pages).tests.get(TESTS[0]), terms) {
        Some(Reason::Changed(input)) => format!("{:?}", input.kind),
        other => format!("{other:?}"),
    }
}

#[test]
fn each_history_has_its_reason() {
    use Kind::{Field, File, Method, Outside};
    use Outcome::*;
    for (records, expected) in [
        (vec![], "Some(New)"),
        (vec![(Passed, Method)], "Method"),
        (vec![(Passed, Method), (Failed, Field)], "Some(FailedLastTime)"),
        (vec![(Passed, File), (Failed, Method)], "Some(FailedLastTime)"),
        (vec![(Passed, File), (Failed, Method), (Passed, Field)], "None"),
        (vec![(Failed, File), (Passed, File)], "Some(Flaky)"),
        (vec![(Passed, File), (Failed, Outside), (Passed, File)], "Some(Flaky)"),
        (vec![(Passed, File), (Unconfirmed, Method)], "Some(Unconfirmed)"),
        (vec![(Unconfirmed, File), (Passed, File)], "None"),
    ] {
        assert_eq!(reason(&records, &TERMS), expected, "{records:?}");
    }
}

#[test]
fn a_pass_stops_counting_when_it_is_old_or_a_later_page_is_lost() {
    let passed = [(Outcome::Passed, Kind::File)];
    assert_eq!(reason(&passed, &Terms { fresh_since: 1, ..TERMS }), "Some(Expired)");
    assert_eq!(reason(&passed, &Terms { trusted_since: 1, ..TERMS }), "Some(Distrusted)");
}

#[test]
fn a_test_brings_its_group() {
    let (grouped, plain) = (Ran { group: Some("steps".into()), ..Ran::default() }, Ran::default());
    let verdict =
        |id: &'static str, last, reason| Verdict { id: id.into(), last: Some(last), reason };
    let verdicts = vec![
        verdict("p.BTest#second", &grouped, None),
        verdict("p.ATest#bystander", &plain, None),
        verdict("p.ATest#first", &grouped, Some(Reason::Flaky)),
    ];
    let mut company = Company::of(verdicts, &Ledger::of(&[]));
    company.keep_together();
    let reasons = Vec::from_iter(company.verdicts.iter().map(|it| it.reason));
    assert_eq!(reasons, [Some(Reason::Tied), None, Some(Reason::Flaky)]);
}
