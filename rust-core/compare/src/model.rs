//! The stored assessment. Within a version, fields are only ever added.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsr_assess::Metrics;
pub use tsr_suite::faults::Faults;
pub use tsr_suite::figures::Figures;
use tsr_suite::selection::Measured;
pub use tsr_suite::tree::Tree;

use super::ORIGINAL;

pub const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub(super) version: u64,
    pub(super) projects: Vec<Project>,
    /// What the strategies chose by, if not their default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) granularity: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub name: String,
    /// Lines of code, classes and test classes, as far as they are known.
    pub size: [Option<u64>; 3],
    /// Each test's id and time.
    pub tests: Vec<(String, Option<f64>)>,
    /// Each class of the code under test, with all that there is to cover and kill in it.
    pub classes: Vec<(String, Counts)>,
    pub faults: Option<Faults>,
    pub original: Reduced,
    pub entries: Vec<Entry>,
    /// The name of each strategy or tool that gave no suite, and why.
    pub failures: Vec<(String, String)>,
    pub trees: Vec<Tree>,
    /// Really measured, by the name of an entry or of the original.
    pub wall_millis: BTreeMap<String, f64>,
    pub notes: Vec<String>,
}

/// Branches, lines, methods and mutants.
pub type Counts = [u32; 4];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub name: String,
    pub kind: Kind,
    pub in_use: bool,
    pub adoption: Option<String>,
    /// Of a repeated strategy, the first draw.
    pub suite: Reduced,
    /// The other draws.
    pub repeats: Vec<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Strategy,
    /// A strategy that reads the kills by which it is judged.
    UpperBound,
    Candidate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reduced {
    pub run: Run,
    /// `None` if it has tests of its own.
    pub verdicts: Option<Verdicts>,
    /// Indices into [`Faults::killed`].
    pub lost: Vec<usize>,
    /// What it covers and kills of each of [`Project::classes`].
    pub classes: Vec<Counts>,
    /// By top-level class.
    pub test_classes: BTreeMap<String, TestClass>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub metrics: Metrics,
    pub figures: Figures,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdicts {
    /// Each distinct verdict: whether it keeps the test, and why.
    pub kinds: Vec<(bool, String)>,
    /// An index into `kinds` for each of [`Project::tests`].
    pub tests: Vec<usize>,
    /// For each of them, the kept tests that stand in for it. Empty if they were not sought.
    #[serde(default, rename = "standIns", skip_serializing_if = "Vec::is_empty")]
    pub stand_ins: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TestClass {
    pub tests: usize,
    pub millis: Option<f64>,
    pub bytes: Option<u64>,
}

impl Project {
    /// The wall times of the original and of the entry, if both were run.
    pub fn walls(&self, name: &str) -> Option<(f64, f64)> {
        Some((*self.wall_millis.get(ORIGINAL)?, *self.wall_millis.get(name)?))
    }

    /// The same, with the least noise that two runs have.
    pub fn measured(&self, name: &str) -> Option<Measured> {
        let (full_millis, reduced_millis) = self.walls(name)?;
        let noise_millis = Measured::LEAST_NOISE * full_millis;
        Some(Measured { full_millis, reduced_millis, noise_millis })
    }
}

impl Entry {
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        std::iter::once(&self.suite.run).chain(&self.repeats)
    }

    pub fn metrics(&self) -> Metrics {
        Metrics::mean(&self.runs().map(|run| run.metrics).collect::<Vec<_>>())
    }

    pub fn figures(&self) -> Figures {
        Figures::mean(&self.runs().map(|run| run.figures).collect::<Vec<_>>())
    }
}

impl Verdicts {
    pub fn iter(&self) -> impl Iterator<Item = &(bool, String)> {
        self.tests.iter().map(|&kind| &self.kinds[kind])
    }
}
