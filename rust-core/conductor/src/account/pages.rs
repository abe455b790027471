//! An account as the pages take it.

use std::path::Path;

use tsr_pages::{Host, costs, run};

use crate::account::Account;
use crate::account::costs::{Cost, Costs};
use crate::fates::{Fate, Item, shares};
use crate::{Execution, Tool};

impl Execution {
    /// What a page calls the whole build.
    pub fn project(&self) -> String {
        project(&self.root_dir)
    }
}

pub fn project(root: &Path) -> String {
    root.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Tool {
    pub fn host(self) -> Host {
        if self == Tool::Maven { Host::Maven } else { Host::Gradle }
    }
}

pub fn executions(accounts: &[Account]) -> Vec<run::Execution> {
    let execution = |account: &Account| run::Execution {
        name: account.name_among(accounts),
        mode: account.mode.clone(),
        shadow: account.shadow,
        measured: account.measured,
        said: account.said(),
        tests: tests(&account.tests),
    };
    accounts.iter().map(execution).collect()
}

fn tests(items: &[Item]) -> Vec<run::Test> {
    let test = |(item, setup_millis): (&Item, f64)| run::Test {
        id: item.id.clone(),
        fate: match item.fate {
            Fate::Runs => run::Fate::Runs,
            Fate::Skipped => run::Fate::Skipped,
            Fate::Owed => run::Fate::Owed,
        },
        reason: item.heading.clone().or(item.reason.clone()),
        failed: item.failed,
        passed: item.passed.clone(),
        invocations: item.invocations,
        millis: f64::from(item.millis) + setup_millis,
    };
    items.iter().zip(shares(items)).map(test).collect()
}

/// What the builds that share a `tsr.dir` ran their tests for.
pub fn costs_beneath(dir: &Path) -> costs::Costs {
    costs(Costs::beneath(dir))
}

pub fn costs(Costs { builds, modules, each }: Costs) -> costs::Costs {
    let cost = |Cost { reason, heading, cause, builds, tests, millis, slowest }| costs::Cost {
        heading: heading.unwrap_or(reason),
        category: cause.category(),
        remedy: cause.remedy(),
        builds,
        tests,
        millis,
        slowest,
    };
    costs::Costs { builds, modules, each: each.into_iter().map(cost).collect() }
}
