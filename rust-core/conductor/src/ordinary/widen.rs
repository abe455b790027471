//! Looks at what a partial run really did, and orders a wider one if it may have ended otherwise
//! than a full run would: because a test touched shared state that it was not known to touch, or
//! because a test's outcome is in doubt without the tests that it shares something with.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rayon::prelude::*;
use tsr_base::words::{counted, some_of};
use tsr_impact::decide::{Reason, ended_so_today};
use tsr_impact::drivers;
use tsr_impact::ledger::{Compared, Ledger, Outcome, Ran, Record};
use tsr_impact::together::{Company, Verdict};

use super::aside::set_aside;
use super::skips::{Skips, order_depends_on_the_set};
use super::{decision, launch};
use crate::fates::Item;
use crate::fates::reasons;
use crate::learning::View;
use crate::settings::Mode;
use crate::{Error, Job};

/// After this many runs that each called for more, all tests run.
const MOST_PARTIAL_RUNS: u32 = 2;

/// `ran` holds the records of the run, and `made` the paths that it made. Returns whether another is ordered.
pub fn if_needed(
    job: &mut Job,
    view: &View,
    ran: &Compared,
    made: &BTreeSet<PathBuf>,
    mut skips: Skips,
) -> Result<bool, Error> {
    let skipped = job.tests.par_iter().filter(|test| skips.tests.contains(&test.id));
    let skipped: Vec<&Item> = skipped.collect();
    if skipped.is_empty() {
        return Ok(false);
    }
    let ledger = Ledger::of(view.pages.iter().chain([ran]));
    let running = ran.page.tests.iter().filter(|test| !skips.tests.contains(&test.name));
    let verdict = |test: &'_ Record<Ran>| {
        let reason = match skips.unchanged.get(&test.name) {
            Some(false) if !is_in_doubt(job, view, test) => Reason::Unfiltered,
            // `quick` puts off whom a change reaches, but must not fail for that.
            None if job.settings.mode != Mode::Quick => Reason::New,
            _ => Reason::Tied,
        };
        Verdict::new(test.name.clone().into(), Some(reason), &ledger)
    };
    let doubted = running.clone().enumerate().filter(|(_, test)| is_in_doubt(job, view, test));
    let (doubted, checked): (Vec<usize>, BTreeMap<_, _>) =
        doubted.map(|(at, test)| (at, (test.name.clone(), test.fact.outcome))).unzip();
    let mut verdicts: Vec<Verdict> = running.map(verdict).collect();
    let first_skipped = verdicts.len();
    verdicts.par_extend(
        skipped.par_iter().map(|test| Verdict::new(test.id.clone().into(), None, &ledger)),
    );

    if job.settings.mode != Mode::Quick {
        drivers::bring_back_unproved(&mut verdicts, &ledger);
    }
    let mut company = Company::of(verdicts, &ledger);
    company.bring_back_for_defaults(|_| true);
    company.bring_back_readers();
    company.bring_back_neighbours(&doubted);
    company.keep_together();
    let mut back: Vec<&Verdict> =
        company.verdicts[first_skipped..].iter().filter(|it| it.reason.is_some()).collect();
    let failed =
        Vec::from_iter(checked.iter().filter(|(_, it)| **it == Outcome::Failed).map(|(id, _)| id));
    // Nothing that such a test uses has changed, so it may miss any of those that were left out.
    let is_unexplained = failed.iter().any(|&id| skips.unchanged.contains_key(id));
    if back.is_empty() && !is_unexplained {
        return Ok(false);
    }

    let items: Vec<Item> = Item::all(&back, &ledger);
    let why = reasons::tally(items.iter().filter_map(|it| Some((it.reason.clone()?, 1))), "");
    let doubt = match failed.is_empty() {
        true => "that run may not have ended as a full one would".into(),
        false => format!("{} may have failed only because tests were skipped", some_of(failed)),
    };
    skips.earlier_runs += 1;
    let runs_all = is_unexplained
        || skips.earlier_runs >= MOST_PARTIAL_RUNS
        || order_depends_on_the_set(job, view);
    let more = if runs_all { "all the others".into() } else { counted(back.len(), "more test") };
    let why = if why.is_empty() { why } else { format!(": {why}") };
    job.reply.say(format!("{doubt}, so the tests run again, with {more}{why}"));
    if runs_all {
        back = company.verdicts[first_skipped..].iter().collect();
    }
    for verdict in back {
        skips.bring_back(&verdict.id);
        if !verdict.reason.is_some_and(Reason::may_act_anew) {
            skips.unchanged.insert(verdict.id.to_string(), true);
        }
    }
    let mut items: BTreeMap<String, Item> =
        items.into_iter().map(|it| (it.id.clone(), it)).collect();
    for test in job.tests.iter_mut().filter(|test| !test.runs() && !skips.tests.contains(&test.id))
    {
        *test = items.remove(&test.id).unwrap_or_else(|| test.clone().running());
    }
    skips.checked.extend(checked);
    set_aside(job, made, skips.earlier_runs);
    launch::all_but(job, view, &skips).map(|()| true)
}

/// A failure is in doubt until it has been checked on these inputs, and so is a pass where the same
/// inputs have failed. A test that has done both is known to be flaky.
fn is_in_doubt(job: &Job, view: &View, test: &Record<Ran>) -> bool {
    let matters =
        |change: &_| decision::matters(&job.settings, view, &test.name, &test.fact.tags, change);
    let history = view.ledger.tests.get(&test.name);
    let has_failed = ended_so_today(history, Outcome::Failed, &matters).next().is_some();
    match test.fact.outcome {
        Outcome::Failed => !has_failed,
        Outcome::Passed => has_failed && history[0].record.fact.failed(),
        Outcome::Unconfirmed => false,
    }
}
