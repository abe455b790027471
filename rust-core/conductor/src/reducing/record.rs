//! Runs the whole suite under the agent, for `reduce` and for the `record` mode.

use std::path::PathBuf;

use tsr_base::files;
use tsr_base::words::{counted, duration, some_of};
use tsr_impact::input::{Input, Kind};
use tsr_impact::learn::Ending;
use tsr_suite::suite::SuiteFile;

use crate::learning::{consult, run as learning};
use crate::protocol::agent_options::Tracing;
use crate::protocol::step::Outcome;
use crate::protocol::task::Task;
use crate::reducing::code::{Built, State};
use crate::reducing::{choose, records, selector, store, verify};
use crate::{AgentOptions, Job};
use crate::{Error, Execution, Recorded, Tool};

pub(crate) fn begin_reducing(job: &mut Job) -> Result<(), Error> {
    refuse_named_tests(job.execution)?;
    if job.execution.skipped || !job.execution.has_test_classes() {
        return nothing_ran(job);
    }
    begin(job, job.settings.shard.is_none())
}

pub fn refuse_named_tests(execution: &Execution) -> Result<(), Error> {
    let flag = if execution.tool == Tool::Maven {
        "-Dtest, -Dit.test or runLastFailed"
    } else {
        "--tests"
    };
    if execution.names_tests { Err(Error::NamedTests { flag }) } else { Ok(()) }
}

pub(crate) fn begin(job: &mut Job, then_choose: bool) -> Result<(), Error> {
    job.refuse_own_jvm()?;
    store::check_room(job, then_choose)?;
    let options = options(job)?;
    job.run_for(Task::Recorded { then_choose }, options)
}

/// Says what will be recorded, and notes the state of the code.
pub fn options(job: &mut Job) -> Result<AgentOptions, Error> {
    let share = job.settings.shard.map_or("all tests".into(), |shard| format!("shard {shard}"));
    job.reply.say(format!("recording {share} of {}", job.execution.label()));
    files::remove(&staged_records(job))?;
    let built = Built::read(job)?;
    files::write_json(&state_before(job), &built.state())?;
    let covered = built.main_classes();
    let trace = consult(job, false, |job, view| learning::start(job, view))?;
    let trace = Some(Tracing { covered, ..trace });
    Ok(AgentOptions { shard: job.settings.shard, trace, ..job.recording(Vec::new()) })
}

/// It holds plain hashes of resources, and so stays in this build's scratch folder.
fn state_before(job: &Job) -> PathBuf {
    job.layout.scratch.join("before.json")
}

/// Feeds the ledger, and keeps the run's records for the suite file.
pub fn stage_records(job: &mut Job, ending: Ending) -> Result<(), Error> {
    let Some(page) = learning::finish(job, ending) else { return Ok(()) };
    let reflects = |input: &Input| matches!(input.kind, Kind::Fields | Kind::Methods);
    let suspects =
        page.tests.iter().filter(|it| it.fact.failed() && page.inputs_of(it).any(reflects));
    let suspects: Vec<&String> = suspects.map(|test| &test.name).collect();
    if !suspects.is_empty() {
        job.reply.warn(format!(
            "while tests are recorded, JaCoCo adds synthetic members such as $jacocoInit to each class, \
             and these failed after using reflection: {}. If they pass in an ordinary build, \
             have them pass over synthetic members",
            some_of(suspects)
        ));
    }
    Ok(files::write(&staged_records(job), records::as_text(&page))?)
}

fn staged_records(job: &Job) -> PathBuf {
    job.layout.scratch.join("records.txt")
}

/// What the run recorded, or `None` if no test ran. It follows [`stage_records`] and a scan for probes.
pub fn read(job: &mut Job, wall_millis: f64) -> Result<Option<Recorded>, Error> {
    let built = Built::read(job)?;
    let (before, after): (State, _) = (files::read_json(&state_before(job))?, built.state());
    files::remove(&state_before(job))?;
    if before.classes.iter().any(|(name, class)| after.classes.get(name) != Some(class)) {
        return Err(Error::ChangedMeanwhile);
    }
    // Shards and later builds have the same code though these differ.
    let written = after.resources_changed_since(&before);
    let code = before.code(job, &written)?;
    let Recorded { mut file, unowned } = Recorded::read(job, &built, code)?;
    file.shard = job.settings.shard;
    if let Some(recording) = &mut file.recording {
        (recording.wall_millis, recording.written) = (wall_millis, written);
        recording.records.extend(files::read_text(&staged_records(job)).ok());
    }
    if file.tests.is_empty() && file.shard.is_none() {
        return nothing_ran(job).map(|()| None);
    }

    let tests = counted(file.tests.len(), "test");
    job.reply.say(format!("recorded {tests} in {}", duration(wall_millis)));
    Ok(Some(Recorded { file, unowned }))
}

pub(crate) fn finish(job: &mut Job, wall_millis: f64, then_choose: bool) -> Result<(), Error> {
    let Some(Recorded { file, .. }) = read(job, wall_millis)? else { return Ok(()) };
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
        verify::begin_fresh(job, &file, selection)
    }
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
