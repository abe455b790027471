//! What a build of a replay did, by its exit status and the files that it left.

use std::collections::BTreeSet;
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tsr_base::files;
use tsr_conductor::Answer;
use tsr_pages::replay::Spent;

use super::coverage::Coverage;
use super::tree::Tree;

#[derive(Default, Serialize, Deserialize)]
pub struct Build {
    pub passed: bool,
    pub spent: Spent,
    /// The folders of its reports, of which each module and task has its own.
    pub reached: BTreeSet<String>,
    pub failed: BTreeSet<Test>,
    pub coverage: Option<Coverage>,
    /// What brought tests back, each with their number.
    pub reasons: Vec<(String, usize)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Test {
    pub folder: String,
    pub id: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Report {
    /// Seconds, which old releases of Surefire write with commas between thousands.
    #[serde(rename = "@time")]
    time: String,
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
    pub fn read(compiled: &Tree, answer: &Answer) -> Build {
        let mut build = Build { passed: answer.exit == 0, ..Build::default() };
        build.spent.millis = answer.millis;
        let mut added = compiled.added();
        if let Some(run) = added.iter().find(|path| path.ends_with("tsr/run.json")) {
            build.reasons = tsr_conductor::reasons_in(run).unwrap_or_default();
        }
        // What tsr has prepared for JaCoCo counts only once it is in JaCoCo's own file.
        added.retain(|path| {
            let mut folders = path.ancestors().take_while(|&folder| folder != compiled.root);
            !folders.any(|folder| folder.ends_with("tsr/runs"))
        });
        build.coverage = Coverage::read(&added, compiled);
        added.iter().filter(|path| is_report(path)).for_each(|report| build.add(report));
        build
    }

    fn add(&mut self, path: &Path) {
        let folder = path.parent().unwrap_or(path).display().to_string();
        // A JVM that crashes leaves half a report.
        let report: Report = quick_xml::de::from_str(&files::read_lossy(path)).unwrap_or_default();
        let seconds = report.time.replace(',', "").parse::<f64>().ok().filter(|it| it.is_finite());
        self.spent.test_millis += 1000.0 * seconds.unwrap_or(0.0);
        self.spent.tests += report.testcase.len();
        for Case { class, name, failure, error } in report.testcase {
            if failure.len() + error.len() > 0 {
                self.failed.insert(Test { folder: folder.clone(), id: format!("{class}#{name}") });
            }
        }
        self.reached.insert(folder);
    }

    /// Whether it failed before any test.
    pub fn broke(&self) -> bool {
        !self.passed && self.reached.is_empty()
    }

    /// A build that fails leaves out the modules that depend on the failed one.
    pub fn clears(&self, test: &Test) -> bool {
        !self.failed.contains(test) && (self.passed || self.reached.contains(&test.folder))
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
