//! Notes which tests each class has, so that a later build need not start a JVM to ask.
//!
//! That a class has no tests is known only from silence. So a roster depends on all that ran outside
//! the tests, which under a framework that the agent doesn't know is everything.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::jvm::Jvm;
use super::{Ending, Run};
use crate::forecast::ELSEWHERE;
use crate::ids;
use crate::input::Kind;
use crate::ledger::{Draft, Ledger, Record, Roster, SetId};
use crate::program::{Program, binary, internal};

#[derive(Default)]
struct Findings<'a> {
    tests: BTreeSet<&'a str>,
    /// The top-level classes that declare them.
    classes: BTreeSet<&'a str>,
    sets: Vec<SetId>,
    /// The JVMs in which it had tests.
    common: BTreeSet<SetId>,
}

pub fn records(
    run: &Run,
    jvms: &[Jvm],
    program: &Program,
    ledger: &Ledger,
    draft: &mut Draft,
) -> Vec<Record<Roster>> {
    if !run.is_complete() {
        return Vec::new();
    }
    let mut findings = findings(jvms, program);
    let any_jvm = draft.page.union(jvms.iter().map(|jvm| jvm.common));
    let (any_jvm, search) = (draft.set(any_jvm), draft.set_of(run.search.iter().cloned()));
    // A step that fails, or that starts no traced JVM, may have overlooked a class.
    let trusted = run.ending == Ending::Passed && !jvms.is_empty();

    let mut families: Vec<&str> = program.test_families().chain([ELSEWHERE]).collect();
    families.sort_unstable();
    let mut records = Vec::new();
    for family in families {
        let name = binary(family);
        let Findings { tests, classes, mut sets, common } =
            findings.remove(name.as_str()).unwrap_or_default();
        let doubtful = || match family {
            ELSEWHERE => jvms.is_empty(),
            _ => !trusted && program.may_hold_tests(family),
        };
        let is_known = |known: &Record<Roster>| {
            known.fact.tests.iter().eq(&tests) || family == ELSEWHERE && tests.is_empty()
        };
        if run.excluded.contains(name.as_str())
            || tests.is_empty() && doubtful()
            || ledger.rosters.current(&name).is_some_and(is_known)
        {
            continue;
        }
        let classes: BTreeSet<String> =
            classes.into_iter().map(internal).chain([family.into()]).collect();
        sets.push(draft.set_of(classes.iter().map(|class| program.input(Kind::Roster, class, ""))));
        sets.extend([search, draft.set_of([(run.search_in)(&name)])]);
        sets.extend(if common.is_empty() { [any_jvm].into() } else { common });
        let declared = program.declared(family).into_keys();
        let passed_over = declared.filter(|id| !tests.contains(id.as_str())).collect();
        let tests = tests.into_iter().map(str::to_owned).collect();
        records.push(run.record(&name, sets, Roster { tests, passed_over }));
    }
    records
}

/// By the class that the tests are listed under.
fn findings<'a>(jvms: &[Jvm<'a>], program: &Program) -> BTreeMap<&'a str, Findings<'a>> {
    let listed_under = |name: &'a str| {
        Some(ids::top_level(name))
            .filter(|class| program.is_test_class(&internal(class)))
            .unwrap_or(ELSEWHERE)
    };
    let tests = || jvms.iter().flat_map(|jvm| &jvm.trace.tests);
    let ran: HashSet<&str> = tests().map(|test| test.name.as_str()).collect();
    let mut all: BTreeMap<&str, Findings> = BTreeMap::new();
    for jvm in jvms {
        let trace = jvm.trace;
        let suites =
            jvm.runs_without_tests.iter().filter(|(class, _)| program.is_suite(&internal(class)));
        let empty_suites: Vec<_> = suites.flat_map(|(_, runs)| runs).collect();
        let found = trace.found.iter().map(|it| (&it.id, &it.name, it.left));
        for (id, name, left) in found.chain(trace.tests.iter().map(|it| (&it.id, &it.name, false)))
        {
            let findings = all.entry(listed_under(name)).or_default();
            findings.classes.insert(ids::top_level(id));
            findings.common.insert(jvm.common);
            // The build's own filters took it out, unless a set-up around it failed or gave up.
            let mut is_test = left || ran.contains(name.as_str());
            if !is_test {
                let own = jvm.runs_without_tests.get(ids::top_level(id)).into_iter().flatten();
                for (run, set) in own.chain(empty_suites.iter().copied()) {
                    findings.sets.push(*set);
                    is_test |= run.failed;
                }
                is_test |= trace.failed_outside;
            }
            findings.tests.extend(is_test.then_some(name.as_str()));
        }
        for (class, sets) in &jvm.searches {
            all.entry(class).or_default().sets.extend(sets);
        }
    }
    all
}
