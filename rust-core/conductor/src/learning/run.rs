//! Has a test run traced, and writes what it showed into the ledger.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;
use std::time::SystemTime;

use tsr_base::files::{self, FileError};
use tsr_base::words::{counted, some_of};
use tsr_impact::ids;
use tsr_impact::input::Kind;
use tsr_impact::learn::{Ending, Run, learn};
use tsr_impact::ledger::{Outcome, Page};
use tsr_impact::program::{binary, internal};
use tsr_impact::trace::Trace;
use tsr_observe::trace::{self, Start};

use super::jacoco::Agent;
use super::secrets::Secrets;
use super::{View, consult, day, made, search_in};
use crate::protocol::agent_options::{MemoSite, Tracing};
use crate::{Error, Job};

const WARNINGS_SHOWN: usize = 3;

/// What a run was to do, beyond running all tests.
#[derive(Default)]
pub struct Ordered {
    /// The known tests that were to run.
    pub planned: Vec<String>,
    /// The top-level classes that the build tool was told not to look at.
    pub excluded: BTreeSet<String>,
    /// The outcomes in a narrower run that this one was to check.
    pub checked: BTreeMap<String, Outcome>,
}

/// What a traced run has left.
pub struct Learnt {
    pub page: Page,
    /// The files and folders that its tests made, where they changed none that was there.
    pub made: BTreeSet<PathBuf>,
}

/// The agent's options for a run.
pub fn start(job: &Job, view: &View) -> Result<Tracing, Error> {
    let (keeps, digests, today) = (!job.settings.read_only, job.layout.digests(), view.today);
    if keeps {
        job.layout.create_cache()?;
    }
    let (saved, mut start) =
        rayon::join(|| keeps.then(|| today.save_cache(&digests)), || Start::of(today));
    saved.transpose()?;
    files::remove(&job.layout.traces())?;
    files::remove(&job.layout.skips())?;
    seal(job, view, &mut start.platform);
    // This file's own time is the run's start.
    files::write_json(&job.layout.learning(), &(start, day(job.execution, view.now)))?;

    let classes = view.program.classes.all();
    let memos = classes
        .iter()
        .flat_map(|(class, _)| class.memos.iter().map(|memo| MemoSite::of(class, memo)));
    let jacoco = Agent::of(job.execution);
    let covered = classes.iter().filter(|(_, is_test)| !is_test && jacoco.is_some());
    Ok(Tracing {
        covered: covered.map(|(class, _)| binary(&class.name)).collect(),
        folder: job.layout.traces(),
        memos: memos.collect(),
        watched: view.today.watched_library_classes(),
        served: classes.iter().filter(|it| it.0.served != 0).map(|it| it.0.name.clone()).collect(),
        libraries: view.today.libraries(),
        classes: classes.iter().map(|(class, _)| class.name.clone()).collect(),
    })
}

/// The same for an ordinary build, which goes on untraced if it cannot write the ledger. If it may
/// not, it is traced only where it `is_partial`.
pub fn start_if_possible(job: &mut Job, view: &View, is_partial: bool) -> Option<Tracing> {
    let is_wanted = !job.previews && (is_partial || !job.settings.read_only);
    is_wanted.then(|| start(job, view))?.inspect_err(|problem| warn(job, problem)).ok()
}

/// Stores and returns the records of a run of all tests, if it was traced.
pub fn finish(job: &mut Job, ending: Ending) -> Option<Page> {
    let learn = |job: &mut Job, view: &View| {
        let page = records(job, view, ending, &Ordered::default())?.page;
        store(job, view, &page);
        Ok(page)
    };
    let page = job.layout.learning().exists().then(|| consult(job, true, learn))?;
    page.inspect_err(|problem| warn(job, problem)).ok()
}

pub fn warn(job: &mut Job, problem: &impl std::fmt::Display) {
    let problem = job.without_root(&problem.to_string());
    job.reply.warn(format!("the ledger learns nothing from this run: {problem}"));
}

/// The records of the traced run that has just ended.
pub fn records(
    job: &mut Job,
    view: &View,
    ending: Ending,
    ordered: &Ordered,
) -> Result<Learnt, Error> {
    let path = job.layout.learning();
    let (start, day): (Start, u64) = files::read_json(&path)?;
    let started =
        path.metadata().and_then(|it| it.modified()).map_err(FileError::reading(&path))?;
    files::remove(&path)?;
    let mut changed = start.changed_since(view.today).map_err(|_| Error::ChangedMeanwhile)?;

    let context =
        trace::Context { today: view.today, program: view.program, start: &start, started };
    let (mut traces, mut problems) = (Vec::new(), Vec::new());
    for read in trace::read(&job.layout.traces(), &context) {
        match read {
            Ok(trace) => traces.push(trace),
            Err(problem) => problems.push(problem),
        }
    }
    match problems.first() {
        Some(problem) => {
            let jvms = counted(problems.len(), "test JVM");
            job.reply.warn(format!("the ledger learns nothing from {jvms}: {problem}"));
        }
        // Nothing is known of such a class, just as if it had changed during the run.
        None => changed.extend(
            with_unseen_tests(job, &traces, started).iter().map(|it| internal(ids::top_level(it))),
        ),
    }

    let execution = job.execution;
    if let Some(agent) = Agent::of(execution) {
        agent.settle_probes_at_exit(&mut traces);
    }
    let for_all = [view.today.search(), view.program.input(Kind::SuiteWide, "", "")];
    let run = Run {
        traces: &traces,
        ending,
        fails_fast: execution.fails_fast,
        lost_a_trace: !problems.is_empty(),
        planned: &Vec::from_iter(ordered.planned.iter().map(String::as_str)),
        excluded: ordered.excluded.iter().map(String::as_str).collect(),
        changed: changed.iter().map(String::as_str).collect(),
        checked: ordered.checked.iter().map(|(id, &outcome)| (id.as_str(), outcome)).collect(),
        search: start.platform.iter().cloned().chain(for_all).collect(),
        search_in: &|class| search_in(execution, class),
        now: view.now,
        day,
    };
    let mut page = learn(&run, view.program, &view.ledger);
    let made = made::by_run(&traces);
    rayon::spawn(move || drop(traces));
    seal(job, view, &mut page.inputs);
    Ok(Learnt { page, made })
}

/// Adds a run's records to the ledger, and tells what will cost time from now on.
pub fn store(job: &mut Job, view: &View, page: &Page) {
    remark(job, view, page);
    if job.settings.read_only || page.is_empty() {
        return;
    }
    let old: Vec<_> = view.pages.iter().map(|compared| &compared.page).zip(&view.files).collect();
    let gone = |name: &str| view.program.lineage_at(&internal(ids::class_of(name))).is_empty();
    if let Err(problem) = tsr_store::folder::add(&job.layout.ledger(), page, &old, gone) {
        warn(job, &problem);
    }
}

fn seal(job: &Job, view: &View, inputs: &mut [tsr_impact::input::Input]) {
    let secrets = Secrets::of(job.execution, view.today);
    view.sealer.seal(inputs, |input| secrets.include(input), view.pages.iter().map(|it| &it.page));
}

/// The build tool's reports tell of classes whose tests ran without the agent hearing of any.
fn with_unseen_tests(job: &mut Job, traces: &[Trace], started: SystemTime) -> BTreeSet<String> {
    let tests =
        traces.iter().flat_map(|trace| &trace.tests).flat_map(|test| [&test.id, &test.owner]);
    let runs = traces.iter().flat_map(|trace| trace.runs.values()).map(|run| &run.name);
    let seen: HashSet<&str> = tests.chain(runs).map(|name| ids::top_level(name)).collect();
    let is_own = |class: &str| {
        job.execution.own_entries().any(|it| it.path.join(internal(class) + ".class").exists())
    };
    let unseen = |report: std::fs::DirEntry| {
        let name = report.file_name().into_string().ok()?;
        let class = name.strip_prefix("TEST-")?.strip_suffix(".xml")?;
        let is_new =
            || report.metadata().and_then(|it| it.modified()).is_ok_and(|time| time >= started);
        let has_tests = || files::read_lossy(&report.path()).contains("<testcase");
        (!seen.contains(ids::top_level(class)) && is_own(class) && is_new() && has_tests())
            .then(|| class.to_owned())
    };
    let reports =
        job.execution.reports_dir.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
    let classes: BTreeSet<String> = reports.filter_map(unseen).collect();
    if !classes.is_empty() && traces.iter().all(|trace| trace.ended) {
        let why = match traces.is_empty() {
            true => "tsr's agent did not start in their JVM; look above for why",
            false => "they ran outside the test frameworks that tsr follows",
        };
        job.reply.warn(format!(
            "nothing was learnt of the tests in {}, so they will run again: {why}",
            some_of(&classes)
        ));
    }
    classes
}

fn remark(job: &mut Job, view: &View, page: &Page) {
    let was_known =
        |id: &str| view.ledger.tests.get(id).iter().any(|it| it.record.fact.needs_neighbours);
    let mut dependent = Vec::from_iter(
        page.tests.iter().filter(|it| it.fact.needs_neighbours && !was_known(&it.name)),
    );
    let others = dependent.split_off(dependent.len().min(WARNINGS_SHOWN));
    for test in dependent {
        let (with, alone) =
            if test.fact.passed() { ("passes", "failed") } else { ("fails", "passed") };
        job.reply.warn(format!(
            "{} depends on the order of tests: it {with} with those that it shares state with, and {alone} \
             without them. From now on they run with it",
            test.name
        ));
    }
    if !others.is_empty() {
        job.reply.warn(format!("the same holds for {}", some_of(others.iter().map(|it| &it.name))));
    }
    let unconfirmed =
        page.tests.iter().filter(|it| it.fact.outcome == Outcome::Unconfirmed).count();
    if unconfirmed > 0 {
        let tests = counted(unconfirmed, "test");
        job.reply.say(format!(
            "no test's failure explains why this run failed, so {tests} will run again"
        ));
    }
    // A run of all tests would name these again each time.
    let unexplained = page
        .inputs
        .iter()
        .filter(|it| it.kind == Kind::Unexplained && view.ledger.tests.is_empty());
    let classes: Vec<String> = unexplained.map(|input| binary(&input.name)).collect();
    if !classes.is_empty() {
        job.reply.say(format!(
            "it is not seen who uses {}, so a change there runs all tests that ended after it was loaded",
            some_of(classes)
        ));
    }
}
