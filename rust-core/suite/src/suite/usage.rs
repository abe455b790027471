//! Fingerprints of whole classes, as suite files and selections of version 1 store them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

/// What the tests ran on when they were recorded, and which of them depend on what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Guard {
    /// The recorded time of all tests.
    pub millis: f64,
    pub java: u32,
    pub filters: BTreeMap<String, String>,
    pub dependencies: BTreeMap<String, String>,
    pub resources: BTreeMap<String, String>,
    /// Resources that the tests themselves write.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub written: BTreeSet<String>,
    pub classes: BTreeMap<String, GuardedClass>,
    /// The top-level test classes that have dropped tests.
    pub test_classes: BTreeMap<String, GuardedTests>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GuardedClass {
    pub fingerprint: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub annotations: Option<String>,
    /// Whether coverage cannot tell which tests use it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub untraced: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GuardedTests {
    /// The recorded time of its dropped tests.
    pub millis: f64,
    /// Positions in [`Guard::classes`], from 0.
    pub depends_on: Vec<usize>,
}

/// What verifying and choosing again need to know of a recorded run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Usage {
    /// Shards can be joined only if this is the same in all of them.
    pub code: Code,
    /// Shards add up.
    pub wall_millis: f64,
    /// For each top-level test class, the top-level classes that its tests and set-up ran.
    pub touched: BTreeMap<String, BTreeSet<String>>,
    /// Top-level classes that ran within a test, outside any static initialiser.
    pub seen_in_tests: BTreeSet<String>,
    /// Top-level classes that the test JVM loaded.
    pub loaded: BTreeSet<String>,
    /// Resources that the tests wrote, and so no input of theirs.
    pub written: BTreeSet<String>,
    /// Whether some test has a name that makes Surefire's method patterns unsafe.
    pub odd_names: bool,
    /// The run's pages of the ledger, in Base64: one for each shard.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<String>,
    /// For each class, the probes that were hit outside every test and its set-up.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unowned: BTreeMap<String, BTreeSet<u32>>,
}

/// The state of everything that the tests ran on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Code {
    pub java: u32,
    pub filters: BTreeMap<String, String>,
    /// Versions, by `group:artifact`.
    pub dependencies: BTreeMap<String, String>,
    /// Fingerprints, by path.
    pub resources: BTreeMap<String, String>,
    /// By the binary name of the top-level class, which stands for its nested classes too.
    pub classes: BTreeMap<String, ClassState>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ClassState {
    pub fingerprint: String,
    /// A fingerprint of the annotations that a framework may scan for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annotations: Option<String>,
    /// Whether it has no code, and so can leave no probe.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub probeless: bool,
    /// Its supertypes, and the classes whose static fields it reads.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<String>,
}

/// One fingerprint of several.
pub fn combined<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash = Xxh3::new();
    parts.into_iter().for_each(|part| hash.update(part.as_bytes()));
    format!("{:016x}", hash.digest())
}
