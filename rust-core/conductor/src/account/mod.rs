//! What a build decided for each test, and why. Everything that explains a build reads this.

pub mod costs;
pub mod explain;
pub mod history;
pub mod junit;
pub mod pages;
pub mod plan;
pub mod whole_build;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tsr_base::files::{self, FileError};
use tsr_impact::ledger::Page;

use crate::Job;
use crate::fates::{Fate, Item};

/// Of one execution. `docs/formats.md` describes its fields, which are public.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub module: String,
    pub execution: String,
    pub mode: String,
    /// Whether all tests ran, whatever their fates.
    pub shadow: bool,
    /// Whether its tests are as they ran, and not as they were foreseen.
    #[serde(default)]
    pub measured: bool,
    pub messages: Vec<String>,
    pub tests: Vec<Item>,
}

impl Account {
    /// Takes the job's tests, and what it has said.
    pub fn of(job: &mut Job) -> Account {
        Account {
            module: job.execution.module.clone(),
            execution: job.execution.name.clone(),
            mode: job.settings.mode.to_string(),
            shadow: job.settings.shadow,
            measured: false,
            messages: job.reply.texts().collect(),
            tests: std::mem::take(&mut job.tests),
        }
    }

    /// That of the last ordinary build.
    pub fn last(job: &Job) -> PathBuf {
        job.layout.runs.join("account.json")
    }

    /// That of the build under way, which another in the same checkout cannot replace.
    pub fn pending(job: &Job) -> PathBuf {
        job.layout.scratch.join("account.json")
    }

    /// That of a build which is only foreseen. It lasts until it is read.
    pub fn preview(job: &Job) -> PathBuf {
        job.layout.runs.join("preview.json")
    }

    pub fn take_preview(job: &Job) -> Result<Option<Account>, FileError> {
        let path = Account::preview(job);
        let account = path.exists().then(|| files::read_json(&path)).transpose()?;
        files::remove(&path).map(|()| account)
    }

    /// Puts what the run measured in the place of what was expected.
    pub fn take_outcomes(&mut self, page: &Page) {
        let mut ran: BTreeMap<&str, Item> =
            page.tests.iter().map(|record| (record.name.as_str(), Item::ran(record))).collect();
        self.tests.retain_mut(|test| {
            let Some(Item { invocations, millis, setup_millis, contexts, failed, .. }) =
                ran.remove(&*test.id)
            else {
                return self.shadow || !test.runs();
            };
            let fate = if self.shadow { test.fate } else { Fate::Runs };
            *test = Item {
                fate,
                invocations,
                millis,
                setup_millis,
                contexts,
                failed,
                ..std::mem::take(test)
            };
            true
        });
        self.tests.extend(ran.into_values());
        self.measured = true;
    }

    /// Its module, and its execution if the module has several.
    pub fn name_among(&self, all: &[Account]) -> String {
        match all.iter().filter(|it| it.module == self.module).count() {
            ..=1 => self.module.clone(),
            _ => format!("{} ({})", self.module, self.execution),
        }
    }

    pub fn said(&self) -> String {
        self.messages.join(". ")
    }

    pub fn find(&self, id: &str) -> Option<&Item> {
        self.tests.iter().find(|test| test.id == id)
    }
}
