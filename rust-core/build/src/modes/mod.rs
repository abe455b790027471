//! An ordinary build's test run, in each `tsr.mode`. When in doubt, a test runs.

mod affected;
mod cache_key;
pub mod shadow;
pub mod trim;

pub use cache_key::cache_key;
use tsr_ledger::store;

use crate::ledger::{consult, learning};
use crate::settings::Mode;
use crate::step::Run;
use crate::task::Task;
use crate::{AgentOptions, Job};
use crate::{Error, Execution, Settings, filters, record};

pub fn begin(job: &mut Job) -> Result<(), Error> {
    let (execution, mode) = (job.execution, job.settings.mode);
    if execution.skipped || !execution.has_test_classes() {
        return Ok(());
    }
    let included = job.settings.include(execution);
    if execution.names_tests {
        if included
            && (matches!(mode, Mode::Record | Mode::Affected) || job.layout.selection().exists())
        {
            job.reply.say("this build names its tests, so they are neither trimmed nor recorded");
        }
        return Ok(());
    }
    if included && mode == Mode::Record {
        return record::begin(job, false);
    }
    if execution.in_process {
        if included || job.settings.shard.is_some() {
            job.reply.warn("all tests run: no agent can leave any out of the build's own JVM; remove forkCount=0");
        }
        return Ok(());
    }
    or_all_tests(job, |job| match mode {
        _ if !included => Ok(()),
        Mode::Full => all_tests(job, "tsr.mode is full"),
        Mode::Affected if must_run_all(execution, &job.settings) => publishes(job, "affected"),
        Mode::Affected => consult(job, false, affected::run),
        _ => trim::begin(job),
    })
}

/// Makes the plan of a mode. If that fails, all tests run.
pub fn or_all_tests(
    job: &mut Job,
    plan: impl FnOnce(&mut Job) -> Result<(), Error>,
) -> Result<(), Error> {
    let said = job.reply.messages.len();
    if let Err(problem) = plan(job) {
        job.reply.messages.truncate(said);
        job.reply.outcome = None;
        job.reply.warn(format!("all tests run: {problem}"));
    }
    if job.reply.scan.is_some() {
        return Ok(());
    }
    let shard = job.settings.shard;
    if let Some(shard) = shard {
        job.reply.say(format!("this node runs only the test classes of shard {shard}"));
    }
    // A selector that the build is configured with would drop the tests that were just brought back.
    let included = job.settings.include(job.execution);
    if job.reply.run.is_none()
        && !job.reply.skips_tests
        && (shard.is_some() || included && filters::uses_selector(job.execution)?)
    {
        job.run(AgentOptions { shard, ..AgentOptions::default() })?;
    }
    Ok(())
}

fn must_run_all(execution: &Execution, settings: &Settings) -> bool {
    execution.publishes() && settings.mode != Mode::Shadow && !settings.mode_on_command_line
}

fn publishes(job: &mut Job, mode: &str) -> Result<(), Error> {
    let anyway = job.execution.tool.flag(&format!("mode={mode}"));
    all_tests(job, &format!("this build publishes. To trim it anyway: {anyway}"))
}

fn all_tests(job: &mut Job, why: &str) -> Result<(), Error> {
    job.reply.say(format!("running all tests: {why}"));
    feed_ledger(job)
}

/// Has a run of all tests traced, if there is a ledger to learn from it.
fn feed_ledger(job: &mut Job) -> Result<(), Error> {
    let wanted = job.settings.mode == Mode::Affected || store::exists(&job.layout.ledger());
    if job.settings.read_only || !wanted {
        return Ok(());
    }
    consult(job, false, |job, view| {
        let trace = learning::start_if_writable(job, view, Vec::new());
        launch(job, AgentOptions { trace, ..AgentOptions::default() }).map(drop)
    })
}

/// Orders the run of this node's share, and the learning after it.
fn launch<'j>(job: &'j mut Job, options: AgentOptions) -> Result<&'j mut Run, Error> {
    let (next, advice) = (options.trace.is_some().then_some(Task::Learn), gate_advice(job));
    let skips = options.leaves_tests_out();
    job.run(AgentOptions { shard: job.settings.shard, ..options })?.gate_advice =
        skips.then_some(advice);
    job.next = next;
    Ok(job.reply.run.as_mut().expect("it was just ordered"))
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

fn full_run_hint(job: &Job) -> String {
    format!("All tests: {}", job.execution.tool.flag("mode=full"))
}
