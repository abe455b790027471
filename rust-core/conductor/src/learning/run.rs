//! Has a test run traced, and writes what it showed into the ledger.

use std::time::{SystemTime, UNIX_EPOCH};

use tsr_base::files::{self, FileError};
use tsr_base::words::{counted, some_of};
use tsr_impact::ids;
use tsr_impact::input::Kind;
use tsr_impact::learn::{Run, learn};
use tsr_impact::ledger::Page;
use tsr_impact::program::{binary, internal};
use tsr_observe::trace::{self, Start};
use tsr_store::folder as store;

use super::{View, consult};
use crate::learning::jacoco::Agent;
use crate::protocol::agent_options::{FillSite, Tracing};
use crate::{Error, Job};

/// The agent's options for a run that the build tool makes without the `excluded` classes.
pub fn start(job: &Job, view: &View, excluded: &[String]) -> Result<Tracing, Error> {
    if !job.settings.read_only {
        job.layout.create_cache()?;
        view.today.save_cache(&job.layout.digests())?;
    }
    files::remove(&job.layout.traces())?;
    // This file's own time is the run's start.
    files::write_json(&job.layout.learning(), &(Start::of(view.today), excluded))?;

    let classes = view.program.classes.all();
    let fills = classes.iter().flat_map(|(class, _)| {
        class.fills.iter().map(|fill| FillSite {
            class: class.name.clone(),
            method: fill.member.clone(),
            stores: fill.stores.clone(),
            always: fill.always,
            calls: fill.calls.clone(),
        })
    });
    let jacoco = Agent::of(job.execution);
    let covered = classes.iter().filter(|(_, is_test)| !is_test && jacoco.is_some());
    Ok(Tracing {
        covered: covered.map(|(class, _)| binary(&class.name)).collect(),
        folder: job.layout.traces(),
        fills: fills.collect(),
        classes: classes.iter().map(|(class, _)| class.name.clone()).collect(),
    })
}

/// The same for an ordinary build, which goes on untraced if it cannot or may not write the ledger.
pub fn start_if_writable(job: &mut Job, view: &View, excluded: &[String]) -> Option<Tracing> {
    let started = (!job.settings.read_only && !job.previews).then(|| start(job, view, excluded))?;
    started.inspect_err(|problem| warn(job, problem)).ok()
}

/// The records of the run, if it was traced. Nothing that goes wrong here fails a build.
pub fn finish(job: &mut Job, passed: bool) -> Option<Page> {
    let path = Some(job.layout.learning()).filter(|path| path.exists())?;
    let page = consult(job, true, |job, view| {
        let page = records(job, view, passed)?;
        if let Err(problem) = add(job, view, &page) {
            warn(job, &problem);
        }
        Ok(page)
    });
    let page = page.and_then(|page| Ok(files::remove(&path).map(|()| page)?));
    page.inspect_err(|problem| warn(job, problem)).ok()
}

fn warn(job: &mut Job, problem: &impl std::fmt::Display) {
    job.reply.warn(format!(
        "the ledger learns nothing from this run: {}",
        job.without_root(&problem.to_string())
    ));
}

fn records(job: &mut Job, view: &View, passed: bool) -> Result<Page, Error> {
    let path = job.layout.learning();
    let (start, excluded): (Start, Vec<String>) = files::read_json(&path)?;
    if !start.changed_since(view.today).is_ok_and(|changed| changed.is_empty()) {
        return Err(Error::ChangedMeanwhile);
    }
    let started =
        path.metadata().and_then(|it| it.modified()).map_err(FileError::reading(&path))?;
    let context =
        trace::Context { today: view.today, program: view.program, start: &start, started };
    let (mut traces, mut problems) = (Vec::new(), Vec::new());
    for read in trace::read(&job.layout.traces(), &context) {
        match read {
            Ok(trace) => traces.push(trace),
            Err(problem) => problems.push(problem),
        }
    }
    if let Some(problem) = problems.first() {
        let jvms = counted(problems.len(), "test JVM");
        job.reply.warn(format!("the ledger learns nothing from {jvms}: {problem}"));
    }
    let run = Run {
        traces: &traces,
        passed,
        fails_fast: job.execution.fails_fast,
        lost_a_trace: !problems.is_empty(),
        excluded: excluded.iter().map(String::as_str).collect(),
        search: start.platform.iter().cloned().chain([view.today.search()]).collect(),
        now: SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map_or(0, |since| since.as_millis() as u64),
    };
    let page = learn(&run, view.program, &view.ledger);
    remark(job, view, &page);
    Ok(page)
}

fn add(job: &Job, view: &View, page: &Page) -> Result<(), FileError> {
    if job.settings.read_only || page.is_empty() {
        return Ok(());
    }
    let old: Vec<_> = view.pages.iter().map(|compared| &compared.page).zip(&view.files).collect();
    let gone = |name: &str| view.program.lineage_at(&internal(ids::class_of(name))).is_empty();
    store::add(&job.layout.ledger(), page, &old, gone)
}

/// Tells what will cost time from now on.
fn remark(job: &mut Job, view: &View, page: &Page) {
    let was_known =
        |id: &str| view.ledger.tests.get(id).iter().any(|it| it.record.fact.needs_neighbours);
    let lonely = page.tests.iter().filter(|it| it.fact.needs_neighbours && !was_known(&it.name));
    let lonely: Vec<&String> = lonely.map(|test| &test.name).collect();
    if !lonely.is_empty() {
        job.reply.say(format!(
            "from now on the whole class runs with {}, which failed without it and passed with it",
            some_of(lonely)
        ));
    }
    // A run of all tests would name these again each time.
    let lost = page
        .inputs
        .iter()
        .filter(|input| input.kind == Kind::Unexplained && view.ledger.tests.is_empty());
    let lost: Vec<String> = lost.map(|input| binary(&input.name)).collect();
    if !lost.is_empty() {
        job.reply.say(format!(
            "it is not seen who uses {}, so a change there runs all tests that ended after it was loaded",
            some_of(lost)
        ));
    }
}
