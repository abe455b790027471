//! What a build of a replay did, by the build tool's own reports.

use std::collections::BTreeSet;
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tsr_base::files::{self, FileError};
use tsr_conductor::Answer;
use walkdir::{DirEntry, WalkDir};

#[derive(Default, Serialize, Deserialize)]
pub struct Build {
    pub millis: f64,
    exit: i32,
    pub tests: usize,
    pub ran: BTreeSet<String>,
    pub failed: BTreeSet<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Report {
    testcase: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    #[serde(rename = "@classname")]
    class: String,
    #[serde(rename = "@name")]
    name: String,
    failure: Vec<IgnoredAny>,
    error: Vec<IgnoredAny>,
}

impl Build {
    /// It removes the reports, so that the next build neither inherits them nor is up to date.
    pub fn take(project: &Path, answer: &Answer) -> Result<Build, FileError> {
        let mut build = Build { millis: answer.millis, exit: answer.exit, ..Build::default() };
        let may_hold_reports = |folder: &DirEntry| {
            !["src", "resources", "test-classes", ".git"].iter().any(|it| folder.file_name() == *it)
        };
        let found = WalkDir::new(project).min_depth(1).into_iter().filter_entry(may_hold_reports);
        for file in found.flatten().filter(|file| is_report(file.path())) {
            // A JVM that crashes leaves half a report.
            let report = quick_xml::de::from_str::<Report>(&files::read_lossy(file.path()));
            for Case { class, name, failure, error } in report.unwrap_or_default().testcase {
                let id = format!("{class}#{name}");
                build.failed.extend((failure.len() + error.len() > 0).then(|| id.clone()));
                build.ran.insert(id);
                build.tests += 1;
            }
            files::remove(file.path())?;
        }
        Ok(build)
    }

    /// Whether it failed otherwise than in a test.
    pub fn broke(&self) -> bool {
        self.exit != 0 && self.failed.is_empty()
    }
}

fn is_report(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Gradle 9.3 lists JUnit 4 classes that ran no test in a report of the run itself.
    name.starts_with("TEST-")
        && name.ends_with(".xml")
        && !name.starts_with("TEST-Gradle-Test-Run")
        && (path.ancestors().nth(1).is_some_and(|it| it.ends_with("surefire-reports"))
            || path.ancestors().nth(2).is_some_and(|it| it.ends_with("test-results")))
}
