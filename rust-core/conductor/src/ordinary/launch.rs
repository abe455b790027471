//! Orders an ordinary build's run, once its tests are chosen.

use tsr_base::files;

use super::coverage;
use super::skips::Skips;
use crate::fates::{Fate, Item};
use crate::learning::jacoco::Agent;
use crate::learning::{View, run as learning};
use crate::protocol::task::Task;
use crate::reducing::selector;
use crate::settings::Mode;
use crate::{AgentOptions, Error, Job};

/// This node's share of the tests that are not among `skips`.
pub fn all_but(job: &mut Job, view: &View, skips: &Skips) -> Result<(), Error> {
    let is_traced = some(job, view, skips.options())?;
    if is_traced {
        files::write_json(&job.layout.skips(), skips)?;
    }
    let (excluded, others) =
        (Vec::from_iter(skips.excluded.clone()), Vec::from_iter(skips.others.clone()));
    let run = job.reply.run.as_mut().expect("it was just ordered");
    run.may_repeat = is_traced && !skips.tests.is_empty();
    run.exclude_pattern = selector::excluding(job.execution, &excluded, &others);
    run.excluded_classes = excluded;
    Ok(())
}

/// This node's share of the tests that `options` leave in. Returns whether the run is traced.
pub fn some(job: &mut Job, view: &View, options: AgentOptions) -> Result<bool, Error> {
    let skips = options.leaves_tests_out();
    // Even where nothing is stored, only a trace shows whether the run needed a skipped test.
    let trace = learning::start_if_possible(job, view, skips);
    let (is_traced, advice) = (trace.is_some(), gate_advice(job, view));
    let follows = skips && stage(job, view)? || is_traced;
    job.next = follows.then_some(Task::Conclude { jvm_ran: true });
    let run = job.run(AgentOptions { shard: job.settings.shard, trace, ..options })?;
    (run.observed, run.gate_advice) = (follows, advice.filter(|_| skips));
    Ok(is_traced)
}

pub fn nothing(job: &mut Job, view: &View) -> Result<(), Error> {
    job.next = stage(job, view)?.then_some(Task::Conclude { jvm_ran: false });
    (job.reply.skips_tests, job.reply.gate_advice) = (true, gate_advice(job, view));
    Ok(())
}

/// The run is traced even if the ledger is not written, since its records are what is compared.
pub fn all_in_shadow(job: &mut Job, view: &View) -> Result<(), Error> {
    let trace = (!job.previews).then(|| learning::start(job, view)).transpose()?;
    let options = AgentOptions { shard: job.settings.shard, trace, ..AgentOptions::default() };
    job.run_for(Task::Conclude { jvm_ran: true }, options)
}

/// Says whether the skipped tests leave anything to do after the run.
fn stage(job: &Job, view: &View) -> Result<bool, Error> {
    let skipped = job.tests.iter().filter(|test| !test.runs() || test.only_proves);
    let skipped = skipped.map(|test| test.id.as_str());
    // What `rest` leaves out may have changed, and runs in the other job.
    let carries = !job.previews && job.settings.mode != Mode::Rest;
    Ok(carries && coverage::stage(job, view, skipped)? || job.settings.report_skipped)
}

/// For a build whose coverage may lack something: it owes tests, or it skips one of which only a
/// committed record is known, and those hold no coverage.
fn gate_advice(job: &Job, view: &View) -> Option<String> {
    let has_coverage = |test: &Item| {
        let mut own = view.ledger.tests.get(&test.id).iter().filter(|it| !it.is_committed());
        test.fate == Fate::Skipped
            && own.any(|it| it.record.fact.passed() && it.change_count() == 0)
    };
    let is_whole = match job.settings.mode {
        Mode::Affected => true,
        Mode::Rest => false,
        _ => {
            Agent::of(job.execution).is_some()
                && job.tests.iter().all(|it| it.runs() || has_coverage(it))
        }
    };
    let (goals, tool) = (job.execution.requested.join(" "), job.execution.tool);
    (!is_whole).then(|| {
        format!(
            "tsr: this coverage comes from a trimmed run. Judge it on all tests: {} {goals} {}",
            tool.program(),
            tool.flag("mode=full")
        )
    })
}
