//! Turns the traces of one test run into a page of the ledger.

mod caches;
mod graph;
mod jvm;
mod loans;
mod net;
mod rosters;
mod scratch;
mod setters;
mod tests_of;

use foldhash::HashSet;

use crate::input::Input;
use crate::ledger::{Draft, Ledger, Page, Record};
use crate::program::Program;
use crate::trace::Trace;
use jvm::Jvm;

/// A test run that has ended.
pub struct Run<'a> {
    pub traces: &'a [Trace],
    /// Whether the build tool took it as passed.
    pub passed: bool,
    /// Whether the build stops running tests after a failure.
    pub fails_fast: bool,
    /// Whether a JVM left a trace that cannot be used.
    pub lost_a_trace: bool,
    /// The top-level classes that the build tool was told not to look at.
    pub excluded: HashSet<&'a str>,
    /// The inputs of the search for tests, whichever JVMs it takes.
    pub search: Vec<Input>,
    /// The time to date the records with.
    pub now: u64,
}

/// `ledger` holds the earlier records, compared with the inputs that the run had.
pub fn learn(run: &Run, program: &Program, ledger: &Ledger) -> Page {
    let mut draft = Draft::default();
    let setters = setters::skipped(run.traces, ledger);
    let jvms: Vec<Jvm> =
        run.traces.iter().map(|trace| Jvm::of(trace, program, &setters, &mut draft)).collect();
    let tests = tests_of::records(run, &jvms, program, ledger, &mut draft);
    let rosters = rosters::records(run, &jvms, program, ledger, &mut draft);
    let stand_ins = (tests.iter().filter(|test| !test.fact.failed))
        .filter_map(|test| renewed_stand_ins(&test.name, run, program, ledger, &mut draft))
        .collect();
    Page { tests, rosters, stand_ins, ..draft.page }
}

impl Run<'_> {
    fn has_failure(&self) -> bool {
        self.traces.iter().any(Trace::has_failure)
    }

    /// Whether a test that did not run was not meant to.
    fn is_complete(&self) -> bool {
        let failed = self.has_failure();
        !self.lost_a_trace
            && self.traces.iter().all(|trace| trace.ended)
            && if failed { !self.fails_fast } else { self.passed }
    }

    fn record<T>(&self, name: &str, mut sets: Vec<u32>, fact: T) -> Record<T> {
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
