//! What a suite file says of the run that it was recorded in.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

/// What verifying and choosing again need to know of a recorded run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Usage {
    /// Shards can be joined only if this is the same in all of them.
    pub code: Code,
    /// Shards add up.
    pub wall_millis: f64,
    /// For each top-level test class, the top-level classes that it ran or names.
    pub touched: BTreeMap<String, BTreeSet<String>>,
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
    /// The paths of the resources, but for those that are ignored or that the tests wrote.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub resource_paths: BTreeSet<String>,
    /// One slow hash of them all. A resource may hold a secret, so none has a hash of its own.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub sealed_resources: String,
    /// By the binary name of the top-level class, which stands for its nested classes too.
    pub classes: BTreeMap<String, ClassState>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ClassState {
    pub fingerprint: String,
}

impl Code {
    /// The first thing that is otherwise in `other`, apart from the resources that `is_left_out`.
    pub fn difference(&self, other: &Code, is_left_out: impl Fn(&str) -> bool) -> Option<String> {
        let Code { java, filters, dependencies, resource_paths, sealed_resources, classes } = self;
        if *java != other.java {
            return Some(format!("it ran on Java {}, not {java}", other.java));
        }
        let named = |kind, name: Option<&String>| Some(format!("the {kind} {} differs", name?));
        let mut paths = resource_paths.symmetric_difference(&other.resource_paths);
        // If only one has a resource that is left out, their hashes are of different files.
        let has_other_content =
            *resource_paths == other.resource_paths && *sealed_resources != other.sealed_resources;
        named("class", differing(classes, &other.classes))
            .or_else(|| named("dependency", differing(dependencies, &other.dependencies)))
            .or_else(|| named("test filter", differing(filters, &other.filters)))
            .or_else(|| named("resource", paths.find(|path| !is_left_out(path))))
            .or_else(|| has_other_content.then(|| "the content of a resource differs".into()))
    }
}

fn differing<'a, V: PartialEq>(
    a: &'a BTreeMap<String, V>,
    b: &'a BTreeMap<String, V>,
) -> Option<&'a String> {
    a.keys().chain(b.keys()).find(|key| a.get(*key) != b.get(*key))
}

/// One fingerprint of several.
pub fn combined<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash = Xxh3::new();
    parts.into_iter().for_each(|part| hash.update(part.as_bytes()));
    format!("{:016x}", hash.digest())
}
