//! Orders an ordinary build's run once its tests are chosen, and does what must follow that run.

use tsr_base::files;

use super::{coverage, shadow};
use crate::account::costs;
use crate::account::{Account, junit};
use crate::learning::{View, run as learning};
use crate::protocol::step::Run;
use crate::protocol::task::Task;
use crate::settings::Mode;
use crate::{AgentOptions, Error, Job};

/// This node's share of the tests that `options` leave in. The build tool won't load `excluded`.
pub fn some<'j>(
    job: &'j mut Job,
    view: &View,
    options: AgentOptions,
    excluded: &[String],
) -> Result<&'j mut Run, Error> {
    let trace = learning::start_if_writable(job, view, excluded);
    let (skips, advice) = (options.leaves_tests_out(), gate_advice(job));
    let follows = skips && stage(job, view)? || trace.is_some();
    job.next = follows.then_some(Task::Conclude { jvm_ran: true });
    let run = job.run(AgentOptions { shard: job.settings.shard, trace, ..options })?;
    (run.observed, run.gate_advice) = (follows, skips.then_some(advice));
    Ok(run)
}

pub fn nothing(job: &mut Job, view: &View) -> Result<(), Error> {
    job.next = stage(job, view)?.then_some(Task::Conclude { jvm_ran: false });
    (job.reply.skips_tests, job.reply.gate_advice) = (true, Some(gate_advice(job)));
    Ok(())
}

/// The run is traced even if the ledger is not written, since its records are what is compared.
pub fn all_in_shadow(job: &mut Job, view: &View) -> Result<(), Error> {
    let trace = (!job.previews).then(|| learning::start(job, view, &[])).transpose()?;
    let options = AgentOptions { shard: job.settings.shard, trace, ..AgentOptions::default() };
    job.run_for(Task::Conclude { jvm_ran: true }, options)
}

/// Says whether the skipped tests leave anything to do after the run.
fn stage(job: &Job, view: &View) -> Result<bool, Error> {
    let skipped = job.tests.iter().filter(|test| !test.runs()).map(|test| test.id.as_str());
    // What `rest` leaves out may have changed, and runs in the other job.
    let carries = !job.previews && job.settings.mode != Mode::Rest;
    Ok(carries && coverage::stage(job, view, skipped)? || job.settings.report_skipped)
}

/// Nothing that goes wrong here fails a build.
pub fn conclude(job: &mut Job, jvm_ran: bool, passed: bool) {
    let page = learning::finish(job, passed);
    if let Err(problem) = coverage::deliver(job, jvm_ran) {
        job.reply.warn(format!("coverage lacks that of the skipped tests: {problem}"));
    }
    let report = |job: &mut Job| {
        let mut account: Account = files::read_json(&Account::pending(job))?;
        if job.settings.shadow {
            shadow::report(job, &account, page.as_ref(), passed);
            account.messages.extend(job.reply.texts());
        } else if job.settings.report_skipped {
            junit::write(job, &account.tests)?;
        }
        let Some(page) = &page else { return Ok(()) };
        account.take_times(page);
        // A cache that cannot be written has been warned of.
        let _ = costs::store(job, &account);
        files::write_json(&Account::last(job), &account)
    };
    if Account::pending(job).exists()
        && let Err(problem) = report(job)
    {
        job.reply.warn(format!("this run is not reported in full: {problem}"));
    }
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
