//! An ordinary build's test run, in each `tsr.mode`. When in doubt, a test runs.

use tsr_suite::selection::{Guard, SelectionFile};
use tsr_suite::words::{counted, number};

use super::job::{AgentOptions, Job};
use super::settings::Mode;
use super::step::Outcome;
use super::task::Task;
use super::trim::Trim;
use super::{Error, Execution, Settings, filters, record};

pub fn begin(job: &mut Job) -> Result<(), Error> {
    let execution = job.execution;
    if execution.skipped || !execution.has_test_classes() {
        return Ok(());
    }
    let included = job.settings.include(execution);
    if execution.names_tests {
        if included && (job.settings.mode == Mode::Record || job.layout.selection().exists()) {
            job.reply.say("this build names its tests, so they are neither trimmed nor recorded");
        }
        return Ok(());
    }
    if included && job.settings.mode == Mode::Record {
        return record::begin(job, false);
    }
    if execution.in_process {
        if included || job.settings.shard.is_some() {
            job.reply.warn("all tests run: no agent can leave any out of the build's own JVM; remove forkCount=0");
        }
        return Ok(());
    }
    if included && usable_selection(job).is_some() {
        match job.scan_for(Task::Trim, false) {
            Err(Error::File(problem)) => job.reply.warn(format!("all tests run: {problem}")),
            ordered => return ordered,
        }
    }
    run_share(job, included)
}

pub fn trim(job: &mut Job) -> Result<(), Error> {
    match follow_selection(job) {
        Err(Error::File(problem)) => job.reply.warn(format!("all tests run: {problem}")),
        other => other?,
    }
    run_share(job, true)
}

fn run_share(job: &mut Job, included: bool) -> Result<(), Error> {
    let shard = job.settings.shard;
    if let Some(shard) = shard {
        job.reply.say(format!("this node runs only the test classes of shard {shard}"));
    }
    // A selector that the build is configured with would drop the tests that were just brought back.
    if job.reply.run.is_none()
        && (shard.is_some() || included && filters::uses_selector(job.execution)?)
    {
        job.run(AgentOptions { shard, ..AgentOptions::default() })?;
    }
    Ok(())
}

/// A text that is equal for two builds only if they leave the same tests of the same code out.
/// `None` means that the build's result must not be reused at all.
pub fn cache_key(execution: &Execution) -> Option<String> {
    const ALL: &str = "all";
    if super::switched_off(execution).ok()? {
        return Some(ALL.into());
    }
    let Job { settings, layout, .. } = Job::of(execution).ok()?;
    let included = settings.include(execution);
    if included && matches!(settings.mode, Mode::Record | Mode::Shadow) {
        return None;
    }
    let trims = included && settings.mode != Mode::Full && !must_not_trim(execution, &settings);
    let tests = match std::fs::read(layout.selection()) {
        Ok(selection) if trims => {
            let typed = ["keep", "ignore"].map(|name| Settings::text(execution, name));
            format!(
                "{:?} {} {typed:?} {:016x}",
                settings.mode,
                settings.guard,
                xxhash_rust::xxh3::xxh3_64(&selection)
            )
        }
        _ => ALL.into(),
    };
    Some(settings.shard.map_or_else(|| tests.clone(), |shard| format!("{tests} {shard}")))
}

fn must_not_trim(execution: &Execution, settings: &Settings) -> bool {
    execution.publishes() && settings.mode != Mode::Shadow && !settings.mode_on_command_line
}

fn follow_selection(job: &mut Job) -> Result<(), Error> {
    let Some((selection, guard)) = usable_selection(job) else { return Ok(()) };
    let today = job.scanned(false)?.code(job.execution)?;
    let trim = Trim::of(&selection, &guard, &today, &job.settings);
    let tool = job.execution.tool;
    let options = AgentOptions { shard: job.settings.shard, ..AgentOptions::default() };
    match job.settings.mode {
        Mode::Shadow => {
            job.reply.say(format!("running all tests; trimming would run {}", trim.describe()));
            let options = AgentOptions { record: Some(job.layout.recordings()), ..options };
            job.run_for(Task::Shadow(trim), options)?;
        }
        Mode::Rest => {
            let (rest, all) = (number(trim.dropped.len()), counted(trim.tests, "test"));
            job.reply.say(format!(
                "running {rest} of {all}, those that trimming leaves out. All tests: {}",
                tool.flag("mode=full")
            ));
            job.run(AgentOptions { only: Some(trim.dropped), ..options })?.gate_advice =
                Some(gate_advice(job));
        }
        _ => {
            let (kept, Trim { tests, full_millis, saved_millis, .. }) =
                (trim.tests - trim.dropped.len(), &trim);
            job.reply.outcome = Some(Outcome {
                tests: *tests,
                kept,
                full_millis: *full_millis,
                saved_millis: *saved_millis,
                ..job.outcome()
            });
            if trim.dropped.is_empty() {
                job.reply.say(format!(
                    "running {}. To choose again: {}",
                    trim.describe(),
                    job.command("reduce")
                ));
            } else {
                job.reply.say(format!(
                    "running {}. All tests: {}",
                    trim.describe(),
                    tool.flag("mode=full")
                ));
                job.run(AgentOptions { drop: trim.dropped, ..options })?.gate_advice =
                    Some(gate_advice(job));
            }
        }
    }
    Ok(())
}

/// The selection, if this build may follow it. Otherwise it says why all tests run.
fn usable_selection(job: &mut Job) -> Option<(SelectionFile, Guard)> {
    let (path, settings) = (job.layout.selection(), &job.settings);
    let reason = if settings.mode == Mode::Full {
        "tsr.mode is full".into()
    } else if !path.exists() {
        format!("there is no {}. Make one: {}", job.shown(&path), job.command("reduce"))
    } else if must_not_trim(job.execution, settings) {
        format!("this build publishes. To trim it anyway: {}", job.execution.tool.flag("mode=trim"))
    } else {
        let doubt = match SelectionFile::read(&path) {
            Err(problem) => format!("{problem}. Make a new one: {}", job.command("reduce")),
            Ok(mut selection) => match selection.guard.take() {
                None => format!(
                    "{} was not made by a build. Make one that is: {}",
                    job.shown(&path),
                    job.command("reduce")
                ),
                Some(guard) if selection.trims() => return Some((selection, guard)),
                Some(_) => format!(
                    "{} is not verified. Verify it: {}",
                    job.shown(&path),
                    job.command("verify")
                ),
            },
        };
        job.reply.warn(format!("running all tests: {doubt}"));
        return None;
    };
    job.reply.say(format!("running all tests: {reason}"));
    None
}

fn gate_advice(job: &Job) -> String {
    let goals = job.execution.requested.join(" ");
    let tool = job.execution.tool;
    format!(
        "tsr: this coverage comes from a trimmed run. Judge it on all tests: {} {goals} {}",
        tool.program(),
        tool.flag("mode=full")
    )
}
