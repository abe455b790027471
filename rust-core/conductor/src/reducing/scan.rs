//! Turns the bridge's scan of the class path into the state that the guard compares.
//!
//! The bridge reads the main, test and sibling entries of the class path, folders and jars alike,
//! into one JSON file: `{"entries":[{"classes":[…],"resources":{"path":"fingerprint"}}]}`, in the
//! order asked for. A class has:
//!
//! | Field | Meaning |
//! |---|---|
//! | `name` | its binary name, with dots |
//! | `fingerprint` | a hash of its bytecode, without debug information or constant-pool order |
//! | `annotations` | a hash for each type of run-time annotation on the class or its members, over their places and values |
//! | `supertypes`, `reads`, `calls` | its direct supertypes, the classes whose static fields it reads, and those whose methods it calls |
//! | `hasCode` | whether any method has code |
//! | `coverage` | only when probes are asked for: the class as the suite file describes it (`name`, `id`, `source`, `methods`, `probes`) |
//!
//! `module-info.class`, and a class file that cannot be parsed or is in the wrong folder, are
//! listed as resources.
//!
//! A resource's fingerprint is its CRC-32 and its length. The engine names, in `whole`, the
//! endings of the paths that can hold a build stamp. For those the bridge gives the content
//! instead, a Latin-1 character for each byte, and the engine makes the fingerprint without the
//! stamps.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use serde::Deserialize;
use tsr_base::files::{self, FileError};
use tsr_base::folders::files_in;
use tsr_impact::ids::top_level;
use tsr_impact::stamps::{STAMPED, without_stamps};
use tsr_suite::suite::usage::combined;
use tsr_suite::suite::{ClassState, Code, CoveredClass};
use xxhash_rust::xxh3::Xxh3;

use crate::{ClassPathEntry, Execution, Role};

const NEVER_SCANNED_FOR: [&str; 3] = ["java.", "jdk.", "kotlin."];
const TEST_ANNOTATIONS: [&str; 10] = [
    "org.junit.Test",
    "org.junit.runner.RunWith",
    "org.junit.jupiter.api.Test",
    "org.junit.jupiter.api.RepeatedTest",
    "org.junit.jupiter.api.TestFactory",
    "org.junit.jupiter.api.TestTemplate",
    "org.junit.jupiter.params.ParameterizedTest",
    "org.junit.platform.suite.api.Suite",
    "org.spockframework.runtime.model.FeatureMetadata",
    "org.testng.annotations.Test",
];
const TEST_SUPERTYPE: &str = "junit.framework.TestCase";

#[derive(Deserialize)]
pub struct Scan {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    #[serde(skip)]
    role: Option<Role>,
    /// It may come as a folder in one build, and as a jar in the next.
    #[serde(skip)]
    may_be_packaged: bool,
    classes: Vec<ScannedClass>,
    resources: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ScannedClass {
    pub name: String,
    fingerprint: String,
    annotations: BTreeMap<String, String>,
    supertypes: Vec<String>,
    reads: Vec<String>,
    pub calls: Vec<String>,
    has_code: bool,
    pub coverage: Option<CoveredClass>,
}

impl Scan {
    pub fn read(path: &Path, execution: &Execution) -> Result<Scan, FileError> {
        let mut scan: Scan = files::read_json(path)?;
        for (entry, asked) in scan.entries.iter_mut().zip(execution.own_entries()) {
            entry.role = Some(asked.role);
            entry.may_be_packaged = asked.role == Role::Sibling || asked.path.is_file();
            entry.classes.sort_by(|a, b| a.name.cmp(&b.name));
            // These come whole, a character for each byte, and are hashed as the bridge does others.
            let is_whole = |path: &str| STAMPED.iter().any(|ending| path.ends_with(ending));
            for (path, text) in entry.resources.iter_mut().filter(|(path, _)| is_whole(path)) {
                let rest = without_stamps(path, &Vec::from_iter(text.chars().map(|c| c as u8)));
                *text = format!("{:08x}{:08x}", crc32fast::hash(&rest), rest.len());
            }
        }
        Ok(scan)
    }

    pub fn classes(&self) -> impl Iterator<Item = (Role, &ScannedClass)> {
        self.entries
            .iter()
            .flat_map(|entry| entry.classes.iter().filter_map(|class| Some((entry.role?, class))))
    }

    pub fn resources(&self) -> BTreeMap<String, String> {
        let mut copies: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for entry in &self.entries {
            for (path, fingerprint) in &entry.resources {
                let packaging =
                    path == "META-INF/MANIFEST.MF" || path.starts_with("META-INF/maven/");
                if !(packaging && entry.may_be_packaged) {
                    copies.entry(path).or_default().push(fingerprint);
                }
            }
        }
        copies
            .into_iter()
            .map(|(path, fingerprints)| (path.into(), combined(fingerprints)))
            .collect()
    }

    /// The top-level classes that hold or inherit tests.
    pub fn test_classes(&self) -> BTreeSet<&str> {
        let by_name = self.by_name();
        let declares_tests = |class: &ScannedClass| {
            class.supertypes.iter().any(|name| name == TEST_SUPERTYPE)
                || TEST_ANNOTATIONS.iter().any(|name| class.annotations.contains_key(*name))
        };
        self.classes()
            .filter(|(role, class)| {
                *role == Role::Test && with_supertypes(&by_name, [&class.name]).any(declares_tests)
            })
            .map(|(_, class)| top_level(&class.name))
            .collect()
    }

    pub fn code(&self, execution: &Execution) -> Result<Code, FileError> {
        let mut dependencies = BTreeMap::new();
        for entry in execution.class_path.iter().filter(|entry| entry.role == Role::Dependency) {
            let file_name =
                || entry.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            dependencies
                .entry(entry.id.clone().unwrap_or_else(|| format!("file:{}", file_name())))
                .or_insert_with(String::new)
                .push_str(&version(entry)?);
        }
        Ok(Code {
            java: execution.java,
            filters: crate::settings::filters::state(execution)?,
            dependencies,
            resources: self.resources(),
            classes: self.class_states(),
        })
    }

    fn class_states(&self) -> BTreeMap<String, ClassState> {
        let (by_name, test_classes) = (self.by_name(), self.test_classes());
        let mut families: BTreeMap<&str, Vec<&ScannedClass>> = BTreeMap::new();
        for (_, class) in self.classes() {
            families.entry(top_level(&class.name)).or_default().push(class);
        }
        let state = |name: &str, members: &[&ScannedClass]| {
            let is_test = test_classes.contains(name);
            let annotations: Vec<_> = (members.iter().flat_map(|class| &class.annotations))
                .filter(|(kind, _)| {
                    !is_test && !NEVER_SCANNED_FOR.iter().any(|package| kind.starts_with(package))
                })
                .flat_map(|(kind, values)| [kind.as_str(), values])
                .collect();
            // A call that throws leaves no probe, so a test class depends on all that it calls.
            let used = members.iter().flat_map(|class| {
                class
                    .supertypes
                    .iter()
                    .chain(&class.reads)
                    .chain(class.calls.iter().filter(|_| is_test))
            });
            let uses: BTreeSet<_> =
                with_supertypes(&by_name, used).map(|class| top_level(&class.name)).collect();
            ClassState {
                fingerprint: combined(members.iter().map(|class| class.fingerprint.as_str())),
                annotations: (!annotations.is_empty()).then(|| combined(annotations)),
                probeless: !members.iter().any(|class| class.has_code),
                uses: uses.into_iter().filter(|used| *used != name).map(str::to_owned).collect(),
            }
        };
        families.iter().map(|(name, members)| (name.to_string(), state(name, members))).collect()
    }

    fn by_name(&self) -> HashMap<&str, &ScannedClass> {
        self.classes().map(|(_, class)| (class.name.as_str(), class)).collect()
    }
}

/// Those of `names` that were scanned, with their scanned supertypes.
fn with_supertypes<'a>(
    by_name: &HashMap<&str, &'a ScannedClass>,
    names: impl IntoIterator<Item = &'a String>,
) -> impl Iterator<Item = &'a ScannedClass> {
    let mut pending: Vec<&String> = names.into_iter().collect();
    let mut found = BTreeMap::new();
    while let Some(name) = pending.pop() {
        if let Some(&class) = by_name.get(name.as_str())
            && found.insert(name, class).is_none()
        {
            pending.extend(&class.supertypes);
        }
    }
    found.into_values()
}

/// A release is known by its version; anything else can change under its name.
fn version(entry: &ClassPathEntry) -> Result<String, FileError> {
    if let Some(version) = entry.version.as_ref().filter(|version| !version.ends_with("SNAPSHOT")) {
        return Ok(version.clone());
    }
    let mut hash = Xxh3::new();
    for file in files_in(&entry.path) {
        hash.update(&fs::read(&file).map_err(FileError::reading(&file))?);
    }
    Ok(format!("{:016x}", hash.digest()))
}
