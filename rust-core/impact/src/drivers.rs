//! `DriverManager` loads every JDBC driver and offers it every URL. A driver that did no more than
//! register and decline *stood by*. If it changes, one test shows that it still does, for all.
//!
//! That test's own pass stands, so it runs without the tests that leave state for it. Its new record
//! would say less than the old one, and only the proof is kept of it.

use std::collections::{BTreeMap, BTreeSet};

use crate::decide::{Reason, nearest_pass};
use crate::input::{Input, Kind};
use crate::ledger::{Ledger, Page, Ran, Record};
use crate::together::{Company, Verdict};

/// By its dependency, and how the URLs began that it declined.
type Bystander<'a> = (&'a str, &'a str);

/// A test that passed beside a driver as that no longer is.
struct Doubt<'a> {
    test: usize,
    mark: &'a Input,
    change: &'a Input,
}

/// Brings back the cheapest test for each driver that no running test will try.
pub fn bring_back_provers<'a>(
    company: &mut Company<'a>,
    ledger: &Ledger<'a>,
    runs_here: impl Fn(&Verdict) -> bool,
) {
    let unproved = unproved(&company.verdicts, ledger);
    if unproved.is_empty() {
        return;
    }
    let asking = company.marks(|mark| mark.kind == Kind::Asks);
    let asking = BTreeSet::from_iter(asking.iter().map(|&(test, mark)| (test, &*mark.name)));
    for ((_, scheme), mut doubts) in unproved {
        doubts.retain(|it| runs_here(&company.verdicts[it.test]));
        // The others rely on what another test was told, and may not ask even if they run alone.
        let asks = |doubt: &Doubt| asking.contains(&(doubt.test, scheme));
        if doubts.iter().any(asks) {
            doubts.retain(asks);
        }
        let provers = doubts.iter().map(|it| (it.test, Reason::ProvesBystander(it.mark)));
        company.bring_back_one(&Vec::from_iter(provers));
    }
}

/// Whether a test has passed, in a run in which all the drivers stood by that did in its earlier pass.
pub fn is_proof(record: &Record<Ran>, run: &Page, earlier: &Ledger) -> bool {
    let Some(pass) = nearest_pass(earlier.tests.get(&record.name)) else { return false };
    let marks = Vec::from_iter(run.inputs.iter().filter(|it| it.kind == Kind::StandsBy));
    record.fact.passed() && pass.bystanders().all(|(mark, _)| marks.contains(&mark))
}

/// Takes the records of the `provers` out of a page, and leaves what they prove.
pub fn keep_only_proofs(page: &mut Page, provers: &BTreeSet<String>) -> Vec<Record<Ran>> {
    let records = Vec::from_iter(page.tests.extract_if(.., |it| provers.contains(&it.name)));
    let marks = page.select(|input| input.kind == Kind::StandsBy);
    for record in &records {
        for &set in &record.sets {
            let Some(mark) = page[set].and(&marks).ids().next() else { continue };
            let (name, written) = (proof_name(key(&page[mark])), record.written);
            page.stand_ins.push(Record { name, sets: vec![set], written, fact: () });
        }
    }
    records
}

fn key(mark: &Input) -> Bystander<'_> {
    (&mark.name, &mark.member)
}

/// No test's id begins with a space.
fn proof_name((dependency, scheme): Bystander) -> String {
    format!(" {dependency} {scheme}")
}

/// After a run: a driver that was not seen to stand by counts like any other library.
pub fn bring_back_unproved<'a>(verdicts: &mut [Verdict<'a>], ledger: &Ledger<'a>) {
    for doubt in unproved(verdicts, ledger).into_values().flatten() {
        verdicts[doubt.test].reason.get_or_insert(Reason::Changed(doubt.change));
    }
}

fn unproved<'a>(
    verdicts: &[Verdict<'a>],
    ledger: &Ledger<'a>,
) -> BTreeMap<Bystander<'a>, Vec<Doubt<'a>>> {
    let (mut doubts, mut proved) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    if !ledger.has_changed(Kind::StandsBy) {
        return doubts;
    }

    for (test, verdict) in verdicts.iter().enumerate() {
        let passes = || ledger.tests.get(&verdict.id).iter().filter(|it| it.record.fact.passed());
        let unchanged = passes().flat_map(|it| it.bystanders()).filter(|it| it.1.is_none());
        proved.extend(unchanged.map(|(mark, _)| key(mark)));
        // It is skipped, if at all, for a pass with the fewest other changes.
        let pass = passes().min_by_key(|it| (it.firm_changes().count(), it.change_count()));
        for (mark, change) in pass.into_iter().flat_map(|it| it.bystanders()) {
            let doubt = change.map(|change| Doubt { test, mark, change });
            doubts.entry(key(mark)).or_default().extend(doubt);
        }
    }
    doubts.retain(|&bystander, _| {
        !proved.contains(&bystander) && ledger.stand_ins.current(&proof_name(bystander)).is_none()
    });
    doubts
}
