//! Lists the skipped tests in a JUnit XML report, so that dashboards keep their counts.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use serde::Serialize;
use tsr_base::files::{self, FileError};
use tsr_base::words::shortened;
use tsr_impact::ids;

use super::Account;
use crate::Job;
use crate::fates::{Fate, Item};

#[derive(Serialize)]
#[serde(rename = "testsuite")]
struct Report {
    #[serde(rename = "@name")]
    name: &'static str,
    #[serde(rename = "@tests")]
    tests: usize,
    #[serde(rename = "@skipped")]
    skipped: usize,
    #[serde(rename = "@failures")]
    failures: u8,
    #[serde(rename = "@errors")]
    errors: u8,
    #[serde(rename = "@time")]
    time: u8,
    testcase: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    #[serde(rename = "@classname")]
    class: String,
    #[serde(rename = "@name")]
    name: String,
    #[serde(rename = "@time")]
    time: u8,
    skipped: Skipped,
}

#[derive(Serialize)]
struct Skipped {
    #[serde(rename = "@message")]
    message: String,
}

/// Maven keeps the reports of earlier builds, in which the same tests would count again.
pub fn remove_earlier(job: &Job) -> Result<(), FileError> {
    path(job).map_or(Ok(()), |path| files::remove(&path))
}

/// It follows the run, since Gradle empties the folder.
pub fn write(job: &Job, tests: &[Item]) -> Result<(), FileError> {
    let testcase: Vec<Case> = tests.iter().filter(|test| !test.runs()).flat_map(cases).collect();
    let Some(path) = path(job).filter(|_| !testcase.is_empty()) else { return Ok(()) };
    let (count, name) = (testcase.len(), "skipped by tsr");
    let report =
        Report { name, tests: count, skipped: count, failures: 0, errors: 0, time: 0, testcase };
    files::write_with(&path, |out| {
        out.write_all(quick_xml::se::to_string(&report).map_err(io::Error::other)?.as_bytes())
    })?;

    // What Maven keeps of the classes that didn't run would count them twice.
    let entered: HashSet<&str> = tests.iter().filter(|it| it.runs()).map(Item::owner).collect();
    let idle = tests.iter().filter(|test| !entered.contains(test.owner()));
    let classes: HashSet<&str> =
        idle.flat_map(|test| ids::with_enclosing(ids::class_of(&test.id))).collect();
    let started = Account::pending(job).metadata().and_then(|it| it.modified());
    let reports = classes.iter().map(|class| path.with_file_name(format!("TEST-{class}.xml")));
    reports
        .filter(|report| match (report.metadata().and_then(|it| it.modified()), &started) {
            (Ok(written), Ok(started)) => written < *started,
            _ => false,
        })
        .try_for_each(|earlier| files::remove(&earlier))
}

fn path(job: &Job) -> Option<PathBuf> {
    let folder = job.execution.reports_dir.as_ref()?;
    Some(folder.join(format!("TEST-tsr-skipped{}.xml", job.layout.suffix)))
}

fn cases(test: &Item) -> impl Iterator<Item = Case> {
    let message = match (test.fate, &test.reason, &test.passed) {
        (Fate::Owed, Some(reason), _) => format!("tsr: put off by quick, and owed {reason}"),
        (_, _, Some(date)) => format!("tsr: not affected since it passed at {date}"),
        _ => "tsr: left out by the selection".into(),
    };
    (1..=test.invocations).map(move |number| {
        let suffix = if test.invocations > 1 { format!("[{number}]") } else { String::new() };
        Case {
            class: shortened(ids::class_of(&test.id)),
            name: shortened(ids::method_of(&test.id)) + &suffix,
            time: 0,
            skipped: Skipped { message: message.clone() },
        }
    })
}
