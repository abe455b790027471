//! What follows an ordinary build's run. Nothing that goes wrong here fails the build.

use tsr_base::files;
use tsr_impact::drivers;
use tsr_impact::learn::Ending;
use tsr_impact::ledger::{Compared, Page};

use super::skips::Skips;
use super::{coverage, shadow, widen};
use crate::account::{Account, costs, junit};
use crate::learning::consult;
use crate::learning::run::{self as learning, Learnt, Ordered};
use crate::{Error, Job};

pub fn conclude(job: &mut Job, jvm_ran: bool, ending: Ending) {
    let pending = Account::pending(job);
    let mut account = pending.exists().then(|| files::read_json::<Account>(&pending));
    if let Some(Ok(account)) = &mut account {
        job.tests = std::mem::take(&mut account.tests);
    }
    let learnt = job.layout.learning().exists().then(|| learn(job, ending));
    let page =
        learnt.and_then(|it| it.inspect_err(|problem| learning::warn(job, problem)).ok()).flatten();
    let goes_on = job.reply.run.is_some();
    if !goes_on && let Err(problem) = coverage::deliver(job, jvm_ran) {
        job.reply.warn(format!("coverage lacks that of the skipped tests: {problem}"));
    }
    let report = |job: &mut Job, mut account: Account| {
        account.tests = std::mem::take(&mut job.tests);
        if job.settings.shadow {
            shadow::report(job, &account, page.as_ref(), ending == Ending::Passed);
        }
        account.messages.extend(job.reply.texts());
        if goes_on {
            return files::write_json(&pending, &account);
        }
        if job.settings.report_skipped && !job.settings.shadow {
            junit::write(job, &account.tests)?;
        }
        let Some(page) = page else { return Ok(()) };
        account.take_outcomes(&page);
        rayon::spawn(move || drop(page));
        // A cache that cannot be written has been warned of.
        let _ = costs::store(job, &account);
        files::write_json(&Account::last(job), &account)
    };
    if let Some(Err(problem)) = account.map(|account| report(job, account?)) {
        job.reply.warn(format!("this run is not reported in full: {problem}"));
    }
}

/// Stores and returns the records of the run, unless a wider one is to take its place.
fn learn(job: &mut Job, ending: Ending) -> Result<Option<Page>, Error> {
    let path = job.layout.skips();
    let mut skips: Skips = if path.exists() { files::read_json(&path)? } else { Skips::default() };
    consult(job, true, |job, view| {
        let running = job.tests.iter().filter(|test| test.runs() || job.settings.shadow);
        let ordered = Ordered {
            planned: running.map(|test| test.id.clone()).collect(),
            excluded: skips.excluded.clone(),
            checked: skips.checked.clone(),
        };
        let Learnt { page, made } = learning::records(job, view, ending, &ordered)?;
        skips.check_provers(&page, view);
        let (ran, provers) = (Compared::new(page, |_| true), skips.provers.clone());
        if widen::if_needed(job, view, &ran, &made, skips)? {
            return Ok(None);
        }
        let mut page = ran.page;
        let of_provers = drivers::keep_only_proofs(&mut page, &provers);
        learning::store(job, view, &page);
        page.tests.extend(of_provers);
        Ok(Some(page))
    })
}
