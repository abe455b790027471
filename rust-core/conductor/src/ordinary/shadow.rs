//! With `tsr.shadow`, all tests run, and tsr says what the mode would have saved and missed.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tsr_base::words::{counted, duration, percent, some_of};
use tsr_impact::ledger::Page;

use crate::Job;
use crate::account::Account;
use crate::account::history;
use crate::fates::{Fate, Item, count, time, time_of_running};
use crate::protocol::step::{Outcome, Shadowed};
use crate::settings::Mode;

const BUILDS_KEPT: usize = 1000;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    build: Shadowed,
}

/// What the mode is called in a sentence.
pub fn subject(mode: Mode) -> String {
    if mode == Mode::Trim { "trimming".into() } else { format!("the {mode} mode") }
}

/// `page` has the records of the run, and `account` the fates that were foreseen.
pub fn report(job: &mut Job, account: &Account, page: Option<&Page>, passed: bool) {
    let whole = |page: &&Page| passed || page.tests.iter().any(|test| test.fact.failed());
    let Some(page) = page.filter(whole) else {
        return job
            .reply
            .warn("the test run broke off, so it cannot be compared with a shorter one");
    };
    let fates: HashMap<&str, Fate> =
        account.tests.iter().map(|test| (test.id.as_str(), test.fate)).collect();
    let fate = |id: &str| fates.get(id).copied().unwrap_or(Fate::Runs);
    let ran: Vec<Item> =
        page.tests.iter().map(|it| Item { fate: fate(&it.name), ..Item::ran(it) }).collect();
    let failed = page.tests.iter().filter(|test| test.fact.failed()).map(|test| &test.name);
    let (caught, missed): (Vec<_>, Vec<_>) = failed.partition(|id| fate(id) == Fate::Runs);

    let full_millis = time(&ran);
    let saved_millis = full_millis - time_of_running(&ran);
    let build = Shadowed { builds: 1, full_millis, saved_millis, missed: missed.len() };
    let (subject, left_out) = (subject(job.settings.mode), ran.iter().filter(|it| !it.runs()));
    let left_out = counted(count(left_out), "test");
    let line = format!("{subject} would have left out {left_out} and {}", build.words());
    if missed.is_empty() {
        job.reply.say(line);
    } else {
        let verdict = if caught.is_empty() { "passed" } else { "still failed" };
        job.reply.warn(format!("{line}: {}. That build would have {verdict}", some_of(missed)));
    }

    let mut all: Vec<Shadowed> =
        history::read(&folder(job)).into_iter().map(|(_, Stored { build, .. })| build).collect();
    let (id, stored) = (&job.execution.build_id, Stored { version: 1, build });
    if !job.settings.read_only
        && let Err(problem) = history::add(&folder(job), id, &stored, BUILDS_KEPT)
    {
        job.reply.warn(format!("this build is not added to the others: {problem}"));
    }
    all.push(build);
    let total = Shadowed { builds: all.len(), ..Shadowed::sum(&all) };
    if total.builds > 1 {
        let builds = counted(total.builds, "build");
        job.reply.say(format!("over {builds}, it would have {}", total.words()));
    }
    job.reply.outcome = Some(Outcome { shadowed: Some(total), ..job.outcome() });
}

impl Shadowed {
    /// Of several builds or modules. It counts the builds of the one that has the most.
    pub fn sum(all: &[Shadowed]) -> Shadowed {
        Shadowed {
            builds: all.iter().map(|it| it.builds).max().unwrap_or(0),
            full_millis: all.iter().map(|it| it.full_millis).sum(),
            saved_millis: all.iter().map(|it| it.saved_millis).sum(),
            missed: all.iter().map(|it| it.missed).sum(),
        }
    }

    pub fn words(&self) -> String {
        format!(
            "saved {} of {} in tests ({:.0}%), and missed {}",
            duration(self.saved_millis),
            duration(self.full_millis),
            percent(self.saved_millis, self.full_millis),
            if self.missed == 0 { "no failure".into() } else { counted(self.missed, "failure") }
        )
    }
}

fn folder(job: &Job) -> PathBuf {
    job.layout
        .cache()
        .join(format!("shadow{}", job.layout.suffix))
        .join(job.settings.mode.to_string())
}
