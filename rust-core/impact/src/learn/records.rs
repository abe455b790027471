//! Makes one record for each test of a run, however many JVMs and suites it ran in.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::inherit::inherit;
use super::jvm::{Ended, Jvm};
use super::{Ending, Run};
use crate::input::Kind;
use crate::ledger::{Draft, Ledger, Outcome, Ran, Record};
use crate::program::{Program, internal};
use crate::trace::TracedTest;
use crate::{ids, ties};

pub fn records(
    run: &Run,
    jvms: &[Jvm],
    program: &Program,
    ledger: &Ledger,
    draft: &mut Draft,
) -> Vec<Record<Ran>> {
    let mut by_id: BTreeMap<&str, Vec<&Ended>> = BTreeMap::new();
    let mut unconfirmed = HashSet::default();
    for jvm in jvms {
        for ended in &jvm.tests {
            by_id.entry(&ended.test.name).or_default().push(ended);
            unconfirmed.extend((!run.vouches_for(jvm.trace)).then_some(ended.test.name.as_str()));
        }
    }

    let tests = || jvms.iter().flat_map(|jvm| &jvm.trace.tests);
    let groups = ties::groups(tests().flat_map(|test| {
        let class = shares_state(test, program).then(|| ids::top_level(&test.id));
        test.ties.iter().map(String::as_str).chain(class).map(|tie| (test.name.as_str(), tie))
    }));

    // A build that stops at a failure reports the remaining tests as skipped.
    let cut_short = run.fails_fast && run.has_failure();
    let mut records = Vec::new();
    for (&id, all) in &by_id {
        let failed = all.iter().any(|it| it.failed);
        if !failed && all.iter().any(|it| !it.finished || cut_short && it.test.incomplete) {
            continue;
        }
        let outcome = match failed {
            true => Outcome::Failed,
            false if unconfirmed.contains(id) => Outcome::Unconfirmed,
            false => Outcome::Passed,
        };
        let (test, history) = (all[0].test, ledger.tests.get(id));
        let has_turned = run
            .checked
            .get(id)
            .is_some_and(|&then| then != outcome && outcome != Outcome::Unconfirmed);
        let fact = Ran {
            outcome,
            millis: all.iter().map(|it| it.test.millis).sum::<f64>() as f32,
            setup_millis: all[0].setup_millis as f32,
            contexts: all[0].contexts.clone(),
            invocations: invocations(all),
            owner: (ids::top_level(&test.owner) != ids::top_level(id)).then(|| test.owner.clone()),
            group: groups.get(id).map(|&group| group.into()),
            tags: test.tags.clone(),
            unaddressable: all.iter().any(|it| it.test.unaddressable),
            needs_neighbours: has_turned
                || history.iter().any(|it| it.record.fact.needs_neighbours),
        };
        records.push(run.record(id, all.iter().flat_map(|it| it.sets.clone()).collect(), fact));
    }
    inherit(&mut records, draft);
    join_groups(&mut records, program, draft);
    if run.ending != Ending::Passed && !run.is_explained() {
        records.extend(never_ended(run, &records, ledger));
    }
    records
}

/// A build tool counts a test once, however often it runs it again after a failure. Such a rerun
/// repeats only what failed.
fn invocations(all: &[&Ended]) -> u32 {
    let counts = all.iter().map(|it| it.test.invocations.max(1));
    if all.iter().any(|it| it.test.failed) { counts.max().unwrap_or(1) } else { counts.sum() }
}

/// The tests that were to run in a build that broke off, but left no outcome. One of them may be why.
fn never_ended(run: &Run, records: &[Record<Ran>], ledger: &Ledger) -> Vec<Record<Ran>> {
    let ended: HashSet<&str> = records.iter().map(|record| record.name.as_str()).collect();
    let unconfirmed = |id: &&str| {
        let fact = Ran { outcome: Outcome::Unconfirmed, ..ledger.tests.newest(id)?.clone() };
        Some(run.record(id, Vec::new(), fact))
    };
    run.planned.iter().filter(|id| !ended.contains(*id)).filter_map(unconfirmed).collect()
}

/// One instance for many tests ties them only if it has fields to share.
fn shares_state(test: &TracedTest, program: &Program) -> bool {
    test.shares_instance
        && ids::with_enclosing(&internal(ids::class_of(&test.id)))
            .flat_map(|class| program.lineage_at(class))
            .any(|class| class.has_instance_fields)
}

/// Each test of a group may rely on any other, and on there being no further one.
fn join_groups(records: &mut [Record<Ran>], program: &Program, draft: &mut Draft) {
    let mut groups: HashMap<String, Vec<&mut Record<Ran>>> = HashMap::default();
    for record in records {
        if let Some(group) = record.fact.group.clone() {
            groups.entry(group).or_default().push(record);
        }
    }
    if groups.is_empty() {
        return;
    }
    // How each shares state stays its own.
    let marks = draft.page.select(|input| input.kind.is_mark());
    let inputs = draft.page.select(|input| !input.kind.is_mark());
    for members in groups.into_values() {
        let sets: HashSet<_> =
            members.iter().flat_map(|member| member.sets.iter().copied()).collect();
        let mut all = draft.page.union(sets).and(&inputs);
        let classes: HashSet<&str> =
            members.iter().map(|member| ids::top_level(&member.name)).collect();
        for class in classes {
            all.add(draft.input(program.input(Kind::Roster, &internal(class), "")));
        }
        let all = draft.set(all);
        for member in members {
            let own = draft.page.union(member.sets.iter().copied()).and(&marks);
            member.sets = vec![all, draft.set(own)];
        }
    }
}
