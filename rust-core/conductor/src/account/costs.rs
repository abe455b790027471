//! What each build's tests ran for, kept beside the ledger so that it adds up over builds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsr_base::files::FileError;

use crate::Job;
use crate::account::Account;
use crate::account::history;
use crate::fates::causes::Cause;
use crate::fates::{Group, by_reason, count, time};

const BUILDS_KEPT: usize = 100;
const COSTS_KEPT: usize = 50;
const TESTS_NAMED: usize = 3;

/// The tests that ran for one reason.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cost {
    pub reason: String,
    #[serde(default)]
    pub heading: Option<String>,
    pub cause: Cause,
    pub builds: usize,
    pub tests: usize,
    pub millis: f64,
    pub slowest: Vec<String>,
}

pub struct Costs {
    /// Each module counts its own, so one build of several modules is several here.
    pub builds: usize,
    pub modules: usize,
    /// The largest first.
    pub each: Vec<Cost>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    costs: Vec<Cost>,
}

pub(crate) fn folder(job: &Job) -> PathBuf {
    job.layout.cache().join(format!("costs{}", job.layout.suffix))
}

pub(crate) fn store(job: &Job, account: &Account) -> Result<(), FileError> {
    let mut costs: Vec<Cost> = by_reason(&account.tests).into_iter().filter_map(Cost::of).collect();
    costs.sort_by(|a, b| b.millis.total_cmp(&a.millis));
    costs.truncate(COSTS_KEPT);
    if costs.is_empty() || job.settings.read_only {
        return Ok(());
    }
    history::add(&folder(job), &job.execution.build_id, &Stored { version: 1, costs }, BUILDS_KEPT)
}

impl Cost {
    fn of(Group { reason, heading, mut tests }: Group) -> Option<Cost> {
        tests.sort_by(|a, b| b.millis.total_cmp(&a.millis));
        Some(Cost {
            reason: reason.into(),
            heading: Some(heading.into()),
            cause: tests[0].cause.filter(|&cause| cause != Cause::Test)?,
            builds: 1,
            tests: count(tests.iter().copied()),
            millis: time(tests.iter().copied()),
            slowest: tests.iter().take(TESTS_NAMED).map(|test| test.id.clone()).collect(),
        })
    }
}

impl Costs {
    /// Sums up the folders of several modules.
    pub fn read<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Costs {
        let mut by_reason: BTreeMap<String, Vec<(String, Cost)>> = BTreeMap::new();
        let modules: Vec<_> = folders.into_iter().map(history::read::<Stored>).collect();
        let module_count = modules.len();
        for (build, stored) in modules.into_iter().flatten() {
            for cost in stored.costs {
                by_reason.entry(cost.reason.clone()).or_default().push((build.clone(), cost));
            }
        }
        let builds = |all: &mut dyn Iterator<Item = &(String, Cost)>| {
            all.map(|(build, _)| build).collect::<BTreeSet<_>>().len()
        };
        let sum = |all: &Vec<(String, Cost)>| {
            let costs = || all.iter().map(|(_, cost)| cost);
            Some(Cost {
                builds: builds(&mut all.iter()),
                tests: costs().map(|cost| cost.tests).sum(),
                millis: costs().map(|cost| cost.millis).sum(),
                ..costs().max_by(|a, b| a.millis.total_cmp(&b.millis))?.clone()
            })
        };
        let mut each: Vec<Cost> = by_reason.values().filter_map(sum).collect();
        each.sort_by(|a, b| b.millis.total_cmp(&a.millis));
        Costs { builds: builds(&mut by_reason.values().flatten()), modules: module_count, each }
    }

    /// The same for all that lie beneath a `tsr.dir`.
    pub fn beneath(dir: &Path) -> Costs {
        let all = walkdir::WalkDir::new(dir).into_iter().flatten().map(|entry| entry.into_path());
        let is_ours = |path: &PathBuf| {
            path.parent().is_some_and(|cache| cache.ends_with("cache"))
                && path.file_name().is_some_and(|it| it.to_string_lossy().starts_with("costs"))
        };
        Costs::read(all.filter(is_ours).collect::<Vec<_>>().iter().map(PathBuf::as_path))
    }
}
