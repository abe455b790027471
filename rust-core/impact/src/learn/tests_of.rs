//! Makes one record for each test of a run, however many JVMs and suites it ran in.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use roaring::{MultiOps, RoaringBitmap};

use super::Run;
use super::jvm::{Ended, Jvm};
use crate::input::Kind;
use crate::ledger::{Draft, Ledger, Ran, Record};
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
    for ended in jvms.iter().flat_map(|jvm| &jvm.tests) {
        by_id.entry(&ended.test.name).or_default().push(ended);
    }
    let found = || jvms.iter().flat_map(|jvm| &jvm.trace.found);
    let partial: HashSet<&str> =
        found().filter(|it| it.left).map(|it| ids::top_level(&it.name)).collect();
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
        let (test, partial) = (all[0].test, partial.contains(ids::top_level(id)));
        let fact = Ran {
            failed,
            millis: all.iter().map(|it| it.test.millis).sum::<f64>() as f32,
            setup_millis: all[0].setup_millis as f32,
            invocations: all.iter().map(|it| it.test.invocations.max(1)).sum(),
            owner: (ids::top_level(&test.owner) != ids::top_level(id)).then(|| test.owner.clone()),
            group: groups.get(id).map(|&group| group.into()),
            tags: test.tags.clone(),
            unaddressable: all.iter().any(|it| it.test.unaddressable),
            partial,
            needs_neighbours: needs_neighbours(id, !failed && !partial, ledger),
        };
        records.push(run.record(id, all.iter().flat_map(|it| it.sets.clone()).collect(), fact));
    }
    join_groups(&mut records, program, draft);
    records
}

/// One instance for many tests ties them only if it has fields to share.
fn shares_state(test: &TracedTest, program: &Program) -> bool {
    test.shares_instance
        && ids::with_enclosing(&internal(ids::class_of(&test.id)))
            .flat_map(|class| program.lineage_at(class))
            .any(|class| class.has_instance_fields)
}

fn needs_neighbours(id: &str, passed_among_them: bool, ledger: &Ledger) -> bool {
    ledger.tests.get(id).iter().any(|entry| {
        let then = &entry.record.fact;
        then.needs_neighbours
            || passed_among_them && then.failed && then.partial && entry.changes().next().is_none()
    })
}

/// Each test of a group may rely on any other, and on there being no further one.
fn join_groups(records: &mut [Record<Ran>], program: &Program, draft: &mut Draft) {
    let mut groups: HashMap<String, Vec<&mut Record<Ran>>> = HashMap::default();
    for record in records {
        if let Some(group) = record.fact.group.clone() {
            groups.entry(group).or_default().push(record);
        }
    }
    for members in groups.into_values() {
        let sets: HashSet<u32> =
            members.iter().flat_map(|member| member.sets.iter().copied()).collect();
        let mut all: RoaringBitmap = sets.iter().map(|&set| &draft.page.sets[set as usize]).union();
        let classes: HashSet<&str> =
            members.iter().map(|member| ids::top_level(&member.name)).collect();
        all.extend(
            classes
                .iter()
                .map(|class| draft.input(program.input(Kind::Roster, &internal(class), ""))),
        );
        all.optimize();
        let all = draft.set(all);
        members.into_iter().for_each(|member| member.sets = vec![all]);
    }
}
