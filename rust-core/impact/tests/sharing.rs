//! Who runs for whose sake, against a model in which tests really pass numbers to each other.

use proptest::prelude::*;
use tsr_impact::decide::Reason;
use tsr_impact::input::{Input, Kind};
use tsr_impact::ledger::{Compared, Draft, Ledger, Ran, Record};
use tsr_impact::marks::{Change, Place};
use tsr_impact::together::{Company, Verdict};

const FIELDS: [&str; 3] = ["one", "two", "three"];
const TESTS: usize = 7;

/// A test reads some fields, and writes into others a number that depends on all that it read.
#[derive(Clone, Debug)]
struct Test {
    resets: Option<usize>,
    reads: Vec<usize>,
    writes: Vec<usize>,
    is_edited: bool,
}

fn tests() -> impl Strategy<Value = Vec<Test>> {
    let fields = || prop::collection::vec(0..FIELDS.len(), 0..2);
    let test = (
        prop::option::weighted(0.2, 0..FIELDS.len()),
        fields(),
        fields(),
        prop::bool::weighted(0.15),
    );
    let test = test.prop_map(|(resets, reads, writes, is_edited)| Test {
        resets,
        reads,
        writes,
        is_edited,
    });
    prop::collection::vec(test, TESTS)
}

/// What each test reads when those of `order` run.
fn seen(tests: &[Test], order: &[usize], with_edits: bool) -> Vec<Option<String>> {
    let (mut state, mut seen) = (FIELDS.map(String::from), vec![None; TESTS]);
    for &at in order {
        let test = &tests[at];
        test.resets.iter().for_each(|&field| state[field] = FIELDS[field].into());
        let read = String::from_iter(test.reads.iter().map(|&field| state[field].as_str()));
        let is_edited = with_edits && test.is_edited;
        test.writes.iter().for_each(|&field| state[field] = format!("({at} {is_edited} {read})"));
        seen[at] = Some(read);
    }
    seen
}

fn running(tests: &[Test]) -> Vec<bool> {
    let place = |field: &usize| Place::Field("p/Home", FIELDS[*field]);
    let mut draft = Draft::default();
    for (at, test) in tests.iter().enumerate() {
        let reads = test.reads.iter().map(|it| place(it).reads(Change::ANY));
        let writes = test
            .writes
            .iter()
            .chain(&test.resets)
            .map(|it| place(it).writes(place(it), Change::ASSIGNED));
        let resets = test.resets.iter().map(|it| place(it).resets(place(it), Change::empty()));
        let sets = vec![draft.set_of(reads.chain(writes).chain(resets))];
        draft.page.tests.push(Record {
            name: format!("p.T{at}#t"),
            sets,
            written: 0,
            fact: Ran::default(),
        });
    }
    let pages = [Compared::new(draft.page, |_| true)];
    let ledger = Ledger::of(&pages);
    let verdict = |(at, test): (usize, &Test)| {
        Verdict::new(format!("p.T{at}#t").into(), test.is_edited.then_some(Reason::New), &ledger)
    };
    let mut company = Company::of(tests.iter().enumerate().map(verdict).collect(), &ledger);
    company.bring_back_readers();
    company.keep_together();
    company.verdicts.iter().map(|it| it.reason.is_some()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn in_any_order_a_running_test_sees_what_it_would_among_all_and_a_skipped_one_what_it_saw(
        tests in tests(), order in Just(Vec::from_iter(0..TESTS)).prop_shuffle(),
    ) {
        let runs = running(&tests);
        let some = Vec::from_iter(order.iter().copied().filter(|&at| runs[at]));
        let (before, among_all, among_some) = (seen(&tests, &order, false), seen(&tests, &order, true), seen(&tests, &some, true));
        for at in 0..TESTS {
            prop_assert_eq!(&among_all[at], if runs[at] { &among_some[at] } else { &before[at] }, "test {}", at);
        }
    }
}

#[test]
fn a_test_that_resets_what_it_reads_needs_no_writer_and_two_readers_share_nothing() {
    let test = |resets, reads: &[usize], writes: &[usize], is_edited| Test {
        resets,
        reads: reads.into(),
        writes: writes.into(),
        is_edited,
    };
    assert_eq!(
        running(&[test(None, &[], &[0], false), test(Some(0), &[0], &[], true)]),
        [false, true]
    );
    assert_eq!(
        running(&[test(None, &[0], &[], false), test(None, &[0], &[], true)]),
        [false, true]
    );
}

#[test]
fn a_reader_that_passed_without_one_of_todays_writers_runs_again() {
    let place = Place::Field("p/Home", "n");
    let writer = Input::new(Kind::Test, "p/Writer", 1).with_member("t");
    let reader_runs = |inherited: &[Input], written| {
        let mut draft = Draft::default();
        let writes = draft.set_of([writer.clone(), place.writes(place, Change::ASSIGNED)]);
        let reads = draft.set_of(inherited.iter().cloned().chain([place.reads(Change::ANY)]));
        for (name, set, written) in [("p.Writer#t", writes, 1), ("p.Reader#t", reads, written)] {
            draft.page.tests.push(Record {
                name: name.into(),
                sets: vec![set],
                written,
                fact: Ran::default(),
            });
        }
        let pages = [Compared::new(draft.page, |_| true)];
        let ledger = Ledger::of(&pages);
        let verdicts =
            ["p.Writer#t", "p.Reader#t"].map(|id| Verdict::new(id.into(), None, &ledger));
        let mut company = Company::of(verdicts.into(), &ledger);
        company.bring_back_unmet(|_| true);
        company.verdicts[1].reason.is_some()
    };
    assert!(reader_runs(&[], 2));
    assert!(!reader_runs(&[], 1) && !reader_runs(std::slice::from_ref(&writer), 2));
}
