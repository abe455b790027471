//! The fields of a suite file. Within a version they are only ever added to.

use std::collections::BTreeMap;

pub use super::usage::{ClassState, Code, Usage};
use derive_more::Display;
use serde::{Deserialize, Serialize};
use tsr_reduce::Row;

use super::pins::Pin;
use super::rows;

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with \"requirements\" and \"tests\"")]
pub struct SuiteFile {
    #[serde(default = "first_version")]
    pub version: u32,
    #[serde(default)]
    pub name: String,
    pub requirements: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mutants: Option<u64>,
    /// Sorted by id once read.
    pub tests: Vec<SuiteTest>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setups: Vec<Setup>,
    /// Time paid by whichever test comes first, such as loading classes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared_millis: Option<f64>,
    /// What the requirements are: the probes of these classes, in this order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<CoveredClass>,
    /// The names of the requirements, in a suite that was imported.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    /// The names of the faults, in a suite that was imported.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mutant_labels: Vec<String>,
    /// What the mutants are, in the order of their numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mutation: Option<Mutation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<ProjectSize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Present if a plugin recorded the suite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recording: Option<Usage>,
}

fn first_version() -> u32 {
    1
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a test: an object with \"id\" and \"covers\"")]
pub struct SuiteTest {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub millis: Option<f64>,
    #[serde(with = "rows")]
    pub covers: Row,
    #[serde(default, skip_serializing_if = "Row::is_empty")]
    #[serde(serialize_with = "rows::serialize", deserialize_with = "rows::optional")]
    pub kills: Row,
    /// Why it is always kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pinned: Option<Pin>,
    /// Indices into [`SuiteFile::setups`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setups: Vec<u32>,
    /// Tests of one group are kept or dropped together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Ids of tests that are kept whenever this one is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The size of its method's source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_bytes: Option<u64>,
}

/// Work that is paid once if any test that lists it is kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub name: String,
    pub millis: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CoveredClass {
    /// The binary name, with dots.
    pub name: String,
    /// JaCoCo's class id, in hexadecimal.
    pub id: String,
    /// The source file's name, without its folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Whether it belongs to another module of the build.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sibling: bool,
    /// Each method's name and descriptor, such as `add(II)I`.
    pub methods: Vec<String>,
    pub probes: Vec<Probe>,
}

/// What a hit probe proves to have run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    /// An index into [`CoveredClass::methods`].
    pub method: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<u32>,
    /// Branches, numbered from 0 within the class.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Mutation {
    pub mutants: Vec<Mutant>,
    /// How many mutants there were to draw from, if these are a sample.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sampled_from: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mutant {
    pub class: String,
    /// The source file, such as `p/q/Calc.java`.
    pub file: String,
    pub line: u32,
    pub description: String,
    pub status: MutantStatus,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MutantStatus {
    /// The tests that killed it list it in their `kills`.
    Killed,
    /// Killed by something that is not a single test, such as a whole class.
    Unattributed,
    TimedOut,
    #[default]
    Survived,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProjectSize {
    pub lines_of_code: u64,
    pub classes: u64,
    pub test_classes: u64,
    /// The size of each test class's source file, by the top-level class's binary name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub test_source_bytes: BTreeMap<String, u64>,
}

/// One node's share of the test classes: `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[display("{index}/{count}")]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl SuiteTest {
    pub fn failed(&self) -> bool {
        self.pinned.as_ref().is_some_and(Pin::is_failure)
    }

    pub fn skipped(&self) -> bool {
        self.pinned == Some(Pin::Skipped)
    }
}
