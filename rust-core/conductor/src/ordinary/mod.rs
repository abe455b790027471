//! An ordinary build's test run, in each `tsr.mode`. When in doubt, a test runs.
//!
//! The steps, in order:
//!
//! 1. [`begin`] rules out the builds that tsr must leave alone.
//! 2. `decision` says which tests a change can have broken, the same in every mode.
//! 3. The mode's policy revises that and announces it: `affected`, `quick` or `trim`.
//! 4. `skips` says what is left out, and `launch` orders the run. The plugin makes it.
//! 5. [`conclude`] turns the traces into records. If those show that the run needed a skipped test,
//!    `widen` goes back to step 4.
//! 6. Otherwise the records are stored, `coverage` adds that of the skipped tests, and the account
//!    is completed.

mod affected;
mod aside;
mod bumps;
mod cache_key;
mod conclude;
mod coverage;
mod decision;
mod launch;
mod quick;
mod shadow;
mod skips;
mod trim;
mod widen;

pub use cache_key::cache_key;
pub use conclude::conclude;
use tsr_base::files;
use tsr_store::folder as store;

use crate::account::costs;
use crate::account::{Account, junit};
use crate::fates::Item;
use crate::learning::consult;
use crate::protocol::step::Outcome;
use crate::reducing::record;
use crate::settings::Mode;
use crate::settings::filters;
use crate::{AgentOptions, Error, Execution, Job, Settings, Step};

const SHUFFLED: &str = "some of them pass state to each other, and a seed shuffles a part of the classes into another order than all of them";

pub fn begin(job: &mut Job) -> Result<(), Error> {
    choose(job)?;
    leave_account(job)
}

fn choose(job: &mut Job) -> Result<(), Error> {
    let (execution, mode) = (job.execution, job.settings.mode);
    if execution.skipped || !execution.has_test_classes() {
        return Ok(());
    }
    if !job.previews {
        // A report that stays only counts some tests twice.
        let _ = junit::remove_earlier(job);
    }
    let included = job.settings.include(execution);
    job.reply.lifts_selector = included;
    if execution.names_tests {
        if included && (mode == Mode::Record || mode.learns() || job.layout.selection().exists()) {
            job.reply.say("this build names its tests, so they are neither trimmed nor recorded");
        }
        return Ok(());
    }
    if included && mode == Mode::Record && !job.previews {
        return record::begin(job, false);
    }
    if execution.in_process {
        if included || job.settings.shard.is_some() {
            job.reply.warn("all tests run: no agent can leave any out of the build's own JVM; remove forkCount=0");
        }
        return Ok(());
    }
    if let Some(version) = execution.build_cache.as_ref().filter(|it| stores_any_run(it)) {
        job.reply.warn(format!(
            "all tests run: maven-build-cache-extension {version} would store a part of them as \
             the whole; upgrade it to 1.2.0 or later"
        ));
        return Ok(());
    }
    or_all_tests(job, |job| match mode {
        _ if !included => {
            job.mention_left_alone();
            Ok(())
        }
        Mode::Full | Mode::Record => all_tests(job, &format!("tsr.mode is {mode}")),
        Mode::Trim | Mode::Rest => trim::begin(job),
        _ if must_run_all(execution, &job.settings) => publishes(job),
        Mode::Affected | Mode::Quick => consult(job, false, affected::run),
    })
}

/// Makes the plan of a mode. If that fails, all tests run.
fn or_all_tests(
    job: &mut Job,
    plan: impl FnOnce(&mut Job) -> Result<(), Error>,
) -> Result<(), Error> {
    let said = job.reply.messages.len();
    if let Err(problem) = plan(job) {
        job.reply.messages.truncate(said);
        (job.reply.outcome, job.next, job.tests) = (None, None, Vec::new());
        job.reply.warn(format!("all tests run: {problem}"));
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

/// A preview is a build that stops here, so the two cannot disagree.
fn leave_account(job: &mut Job) -> Result<(), Error> {
    if job.reply.messages.is_empty() {
        return Ok(());
    }
    let account = Account::of(job);
    if job.previews {
        (job.reply, job.next) = (Step::default(), None);
        return Ok(files::write_json(&Account::preview(job), &account)?);
    }
    let json =
        serde_json::to_vec(&account).expect("an account holds nothing that cannot be written");
    if job.next.is_some() {
        files::write(&Account::pending(job), &json)?;
    }
    // Whatever keeps this file from being written has been warned of, or costs no test.
    if files::write(&Account::last(job), &json).is_ok() {
        let outcome = job.reply.outcome.take().unwrap_or_else(|| job.outcome());
        let files = Some((Account::last(job), job.layout.whole_build.clone()));
        job.reply.outcome =
            Some(Outcome { account: files, costs: Some(costs::folder(job)), ..outcome });
    }
    Ok(())
}

/// Whether this release of Maven's build cache cannot be told to leave a build out.
fn stores_any_run(version: &str) -> bool {
    version.starts_with("1.0.") || version.starts_with("1.1.")
}

fn must_run_all(execution: &Execution, settings: &Settings) -> bool {
    execution.publishes() && !settings.shadow && !settings.mode_on_command_line
}

fn publishes(job: &mut Job) -> Result<(), Error> {
    let anyway = job.execution.tool.flag(&format!("mode={}", job.settings.mode));
    all_tests(job, &format!("this build publishes. To trim it anyway: {anyway}"))
}

fn all_tests(job: &mut Job, why: &str) -> Result<(), Error> {
    job.reply.say(format!("running all tests: {why}"));
    feed_ledger(job)
}

/// Has a run of all tests traced, if there is a ledger to learn from it.
fn feed_ledger(job: &mut Job) -> Result<(), Error> {
    let wanted = job.settings.mode.learns() || store::exists(&job.layout.ledger());
    if !job.previews && (job.settings.read_only || !wanted) {
        return Ok(());
    }
    consult(job, false, |job, view| {
        let forecast = decision::forecast(job, view, &[]);
        let all = Item::all(&decision::here(job, forecast.verdicts()), &view.ledger);
        job.tests = all.into_iter().map(Item::running).collect();
        launch::some(job, view, AgentOptions::default()).map(drop)
    })
}

fn full_run_hint(job: &Job) -> String {
    format!("All tests: {}", job.execution.tool.flag("mode=full"))
}
