//! Runs the whole suite under the agent, for `reduce` and for the `record` mode.

use std::collections::BTreeSet;

use tsr_suite::selection::SelectionFile;
use tsr_suite::suite::{Code, SuiteFile};
use tsr_suite::words::{counted, duration, some_of};

use super::job::{AgentOptions, Job};
use super::step::Outcome;
use super::task::Task;
use super::{Error, Execution, Recorded, Tool, choose, selector, store, verify};

pub(crate) fn begin_reducing(job: &mut Job) -> Result<(), Error> {
    refuse_named_tests(job.execution)?;
    if job.execution.skipped || !job.execution.has_test_classes() {
        return nothing_ran(job);
    }
    begin(job, job.settings.shard.is_none())
}

pub fn refuse_named_tests(execution: &Execution) -> Result<(), Error> {
    let flag = if execution.tool == Tool::Maven { "-Dtest or -Dit.test" } else { "--tests" };
    if execution.names_tests { Err(Error::NamedTests { flag }) } else { Ok(()) }
}

pub(crate) fn begin(job: &mut Job, then_choose: bool) -> Result<(), Error> {
    job.refuse_own_jvm()?;
    job.scan_for(Task::Record { then_choose }, false)
}

/// Says what will be recorded. It follows a scan.
pub fn options(job: &mut Job) -> Result<AgentOptions, Error> {
    let share = job.settings.shard.map_or("all tests".into(), |shard| format!("shard {shard}"));
    job.reply.say(format!("recording {share} of {}", job.execution.label()));
    Ok(AgentOptions { shard: job.settings.shard, ..job.recording(&job.scanned(false)?) })
}

/// What the run recorded, or `None` if no test ran. It follows a scan for probes.
pub fn read(job: &mut Job, wall_millis: f64) -> Result<Option<Recorded>, Error> {
    let scan = job.scanned(true)?;
    let (mut before, after) = (job.scanned(false)?.code(job.execution)?, scan.code(job.execution)?);
    if before.classes.iter().any(|(name, state)| after.classes.get(name) != Some(state)) {
        return Err(Error::ChangedMeanwhile);
    }
    let written = written_resources(job, &before, &after);
    before
        .resources
        .retain(|path, _| !written.contains(path) && !job.settings.ignore.resource(path));
    let Recorded { mut file, unowned } =
        Recorded::read(&job.layout.recordings(), &job.execution.module, &scan, before)?;
    file.shard = job.settings.shard;
    if let Some(recording) = &mut file.recording {
        (recording.wall_millis, recording.written) = (wall_millis, written);
    }
    if file.tests.is_empty() && file.shard.is_none() {
        return nothing_ran(job).map(|()| None);
    }

    let tests = counted(file.tests.len(), "test");
    job.reply.say(format!("recorded {tests} in {}", duration(wall_millis)));
    Ok(Some(Recorded { file, unowned }))
}

pub(crate) fn finish(job: &mut Job, wall_millis: f64, then_choose: bool) -> Result<(), Error> {
    let Some(Recorded { file, unowned }) = read(job, wall_millis)? else { return Ok(()) };
    if !then_choose {
        store::suite(job, &file)?;
        let tests = file.tests.len();
        job.reply.outcome = Some(Outcome { tests, kept: tests, ..job.outcome() });
        let after = if file.shard.is_some() {
            "With every shard's recording in that folder, choose"
        } else {
            "Choose"
        };
        let (cache, select) = (job.shown(&job.layout.cache()), job.command("select"));
        job.reply.say(format!("stored in {cache}. {after} from it: {select}"));
        return Ok(());
    }
    warn_of_failures(job, &file);
    let selection = choose::select(job, &file)?;
    if job.settings.skip_verify {
        store::suite(job, &file)?;
        store::selection(job, &file, &selection)
    } else {
        verify::begin_fresh(job, &file, selection, &unowned)
    }
}

/// What the tests write is no input of theirs. Without a clean build, only the last selection
/// knows which of the files they wrote again.
fn written_resources(job: &Job, before: &Code, after: &Code) -> BTreeSet<String> {
    let last = SelectionFile::read(&job.layout.selection()).ok();
    let known = last.and_then(|selection| selection.guard).unwrap_or_default().written;
    let written = (after.resources.iter())
        .filter(|(path, now)| before.resources.get(*path) != Some(now) || known.contains(*path));
    written.map(|(path, _)| path.clone()).collect()
}

fn warn_of_failures(job: &mut Job, file: &SuiteFile) {
    let failed: Vec<_> =
        file.tests.iter().filter(|test| test.failed()).map(|test| &test.id).collect();
    if !failed.is_empty() {
        let tests = counted(failed.len(), "test");
        job.reply.warn(format!("{tests} failed, and will always run: {}", some_of(&failed)));
    }
}

fn nothing_ran(job: &mut Job) -> Result<(), Error> {
    let why = if job.execution.skipped { "skips its tests" } else { "has no tests to run" };
    job.reply.say(format!("{} {why}", job.execution.label()));
    job.reply.outcome = Some(job.outcome());
    selector::ensure(job)
}
