//! An account as the pages take it.

use std::collections::HashMap;
use std::path::Path;

use tsr_impact::ids;
use tsr_pages::{Host, costs, run};

use crate::account::Account;
use crate::account::costs::{Cost, Costs};
use crate::fates::{Fate, Item};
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
    items.iter().zip(shares_of_setup(items)).map(test).collect()
}

/// A class's set-up is shared by those of its tests that run, or by all if none does.
fn shares_of_setup(items: &[Item]) -> Vec<f64> {
    let mut classes: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, item) in items.iter().enumerate() {
        classes.entry(ids::top_level(&item.id)).or_default().push(index);
    }
    let mut shares = vec![0.0; items.len()];
    for mut payers in classes.into_values() {
        if payers.iter().any(|&index| items[index].runs()) {
            payers.retain(|&index| items[index].runs());
        }
        let setup = payers.iter().map(|&index| items[index].setup_millis).fold(0.0, f32::max);
        payers.iter().for_each(|&index| shares[index] = f64::from(setup) / payers.len() as f64);
    }
    shares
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
