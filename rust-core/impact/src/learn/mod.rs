//! Turns the traces of one test run into a page of the ledger.
//!
//! `jvm` gives each test its inputs: by the `rules`, from the slots that it hit. `writes`, `resets`
//! and `borrowed` add marks for shared state, by which `inherit` links the tests. `records` and
//! `rosters` decide what the run can vouch for, and `libraries` adds what was used of the jars.

mod borrowed;
mod contexts;
mod entered;
mod finalizers;
mod graph;
mod inherit;
mod jvm;
mod libraries;
mod library_reads;
mod own_files;
mod records;
mod resets;
mod restored;
mod rosters;
mod rules;
mod unexplained;
mod writes;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::input::{Input, Kind, UNKNOWN};
use crate::ledger::{Draft, Ledger, Outcome, Page, Record, SetId};
use crate::program::{Program, family_of};
use crate::trace::Trace;
use jvm::Jvm;

/// How the build tool took a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Passed,
    /// It named failed tests as the only cause.
    TestsFailed,
    /// A JVM crashed, exited or timed out, or something threw outside a test.
    BrokeOff,
}

/// A test run that has ended.
pub struct Run<'a> {
    pub traces: &'a [Trace],
    pub ending: Ending,
    /// Whether the build stops running tests after a failure.
    pub fails_fast: bool,
    /// Whether a JVM left a trace that cannot be used.
    pub lost_a_trace: bool,
    /// The ids of the known tests that were to run.
    pub planned: &'a [&'a str],
    /// The top-level classes that the build tool was told not to look at.
    pub excluded: HashSet<&'a str>,
    /// The top-level classes whose files changed during the run, by their internal names.
    pub changed: HashSet<&'a str>,
    /// The outcomes that some tests had just before, without the tests that they share things with.
    pub checked: HashMap<&'a str, Outcome>,
    /// The inputs of the search for tests, whichever JVMs it takes.
    pub search: Vec<Input>,
    /// The further input of the search in one top-level class.
    pub search_in: &'a dyn Fn(&str) -> Input,
    /// The time to date the records with.
    pub now: u64,
    /// The hash of the date on which the run began.
    pub day: u64,
}

/// `ledger` holds the earlier records, compared with the inputs that the run had.
pub fn learn(run: &Run, program: &Program, ledger: &Ledger) -> Page {
    let mut draft = Draft::default();
    let jvms: Vec<Jvm> =
        run.traces.iter().map(|trace| Jvm::of(trace, program, run.day, &mut draft)).collect();
    let mut tests = records::records(run, &jvms, program, ledger, &mut draft);
    let mut rosters = rosters::records(run, &jvms, program, ledger, &mut draft);
    if let Some(trace) = run.traces.first() {
        let mut libraries = libraries::LibrarySets::of(&trace.libraries, &mut draft);
        libraries.add_to(&mut tests, &mut draft);
        libraries.add_to(&mut rosters, &mut draft);
    }
    let stand_ins = (tests.iter().filter(|test| test.fact.passed()))
        .filter_map(|test| renewed_stand_ins(&test.name, run, program, ledger, &mut draft))
        .collect();
    let mut page = Page { tests, rosters, stand_ins, ..draft.page };
    if !run.changed.is_empty() {
        page.inputs
            .iter_mut()
            .filter(|it| run.cannot_tell(it, program))
            .for_each(|it| it.hash = UNKNOWN);
    }
    page
}

impl Run<'_> {
    fn has_failure(&self) -> bool {
        self.traces.iter().any(Trace::has_failure)
    }

    fn has_ended(&self) -> bool {
        !self.lost_a_trace && self.traces.iter().all(|trace| trace.ended)
    }

    /// Whether failed tests account for all that the build tool objected to.
    fn is_explained(&self) -> bool {
        self.ending == Ending::TestsFailed && self.has_failure() && self.has_ended()
    }

    /// Whether the passes of a JVM stand. If one JVM died, that accounts for a broken run.
    fn vouches_for(&self, trace: &Trace) -> bool {
        let another_died = || trace.ended && self.traces.iter().any(|other| !other.ended);
        self.ending == Ending::Passed || self.is_explained() || another_died()
    }

    /// Whether a test that did not run was not meant to.
    fn is_complete(&self) -> bool {
        let is_whole = self.ending == Ending::Passed && self.has_ended() || self.is_explained();
        is_whole && !(self.fails_fast && self.has_failure())
    }

    /// Whether the tests may have seen an input otherwise than it is now. A list of tests also
    /// depends on the classes that they are inherited from.
    fn cannot_tell(&self, input: &Input, program: &Program) -> bool {
        let has_changed = |class: &str| self.changed.contains(family_of(class));
        let inherits_change = || {
            let mut classes =
                program.family(&input.name).iter().flat_map(|it| program.lineage(&it.name));
            classes.any(|class| has_changed(&class.name))
        };
        let is_of_all =
            input.kind == Kind::Request || input.kind == Kind::Served && input.name.is_empty();
        (input.kind.is_code() || input.kind == Kind::Probe)
            && (is_of_all
                || has_changed(&input.name)
                || input.kind == Kind::Roster && inherits_change())
    }

    fn record<T>(&self, name: &str, mut sets: Vec<SetId>, fact: T) -> Record<T> {
        sets.sort_unstable();
        sets.dedup();
        Record { name: name.into(), sets, written: self.now, fact }
    }
}

/// A dropped test that came back for an edited stand-in has now passed beside it.
fn renewed_stand_ins(
    id: &str,
    run: &Run,
    program: &Program,
    ledger: &Ledger,
    draft: &mut Draft,
) -> Option<Record<()>> {
    let last =
        ledger.stand_ins.get(id).first().filter(|_| ledger.stand_ins.current(id).is_none())?;
    let today = last.inputs().map(|input| program.input(input.kind, &input.name, &input.member));
    Some(run.record(id, vec![draft.set_of(today)], ()))
}
