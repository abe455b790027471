//! The state of the code that a recording was made on, which tells when it is outdated.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;

use serde::{Deserialize, Serialize};
use tsr_base::files::FileError;
use tsr_base::folders::files_in;
use tsr_classpath::{Class, ClassPath, PathEntry};
use tsr_impact::ids::top_level;
use tsr_impact::program::{binary, internal};
use tsr_suite::suite::usage::combined;
use tsr_suite::suite::{ClassState, Code, SuiteFile};
use xxhash_rust::xxh3::Xxh3;

use crate::settings::filters;
use crate::{ClassPathEntry, Error, Job, Role};

/// The main, test and sibling entries of the class path, as they are now.
pub struct Built {
    class_path: ClassPath,
    resources: BTreeMap<String, u64>,
}

/// Their fingerprints. A suite file gets them as [`Code`], which gives no resource away.
#[derive(Serialize, Deserialize)]
pub struct State {
    pub classes: BTreeMap<String, ClassState>,
    resources: BTreeMap<String, u64>,
}

impl Built {
    pub fn read(job: &Job) -> Result<Built, Error> {
        let entry = |entry: &ClassPathEntry| PathEntry {
            path: entry.path.clone(),
            own: true,
            test: entry.role == Role::Test,
            id: String::new(),
        };
        let entries: Vec<PathEntry> = job.execution.own_entries().map(entry).collect();
        let class_path = ClassPath::read(&entries, None, Some(&job.layout.digests()))?;
        Ok(Built { resources: class_path.own_resources()?, class_path })
    }

    /// The binary names of the classes whose probes may become requirements.
    pub fn main_classes(&self) -> Vec<String> {
        let main = self.class_path.classes().filter(|(_, is_test)| !is_test);
        main.map(|(class, _)| binary(&class.name)).collect()
    }

    pub fn state(&self) -> State {
        let mut families: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (class, _) in self.class_path.classes() {
            let family = families.entry(top_level(&binary(&class.name)).into()).or_default();
            family.insert(format!("{:016x}", class.whole));
        }
        let state = |(name, members): (String, BTreeSet<String>)| {
            (name, ClassState { fingerprint: combined(members.iter().map(String::as_str)) })
        };
        State {
            classes: families.into_iter().map(state).collect(),
            resources: self.resources.clone(),
        }
    }

    /// The top-level classes of the project that a class names, as when it reads their fields.
    pub(super) fn named_by(&self, class: &str) -> BTreeSet<String> {
        let links = self.class_path.links(&internal(class));
        let named = links.into_iter().flat_map(|links| {
            links.methods.iter().flat_map(|method| &method.types).chain(&links.header_types)
        });
        let own = named.filter(|name| self.class_path.class(name).is_some());
        own.map(|name| top_level(&binary(name)).into()).collect()
    }

    /// Whether `file` was recorded by a build, on this very code.
    pub fn is_as_recorded(&self, job: &Job, file: &SuiteFile) -> Result<bool, Error> {
        let Some(recording) = &file.recording else { return Ok(false) };
        let watched = |mut code: Code| {
            code.dependencies.retain(|id, _| !job.settings.ignore.dependency(id));
            code
        };
        // A fingerprint ignores a moved line, but JaCoCo may number that class's probes anew.
        let id =
            |(class, _): (&Class, _)| (binary(&class.name), format!("{:016x}", class.jacoco_id));
        let ids: HashMap<String, String> = self.class_path.classes().map(id).collect();
        let today = watched(self.state().code(job, &recording.written)?);
        let is_left_out =
            |path: &str| recording.written.contains(path) || job.settings.ignore.resource(path);
        Ok(file.classes.iter().all(|class| ids.get(&class.name) == Some(&class.id))
            && watched(recording.code.clone()).difference(&today, is_left_out).is_none())
    }
}

impl State {
    pub fn resources_changed_since(&self, before: &State) -> BTreeSet<String> {
        let changed =
            self.resources.iter().filter(|(path, now)| before.resources.get(*path) != Some(now));
        changed.map(|(path, _)| path.clone()).collect()
    }

    /// What the tests ran on. What they have `written` themselves is none of that.
    pub fn code(mut self, job: &Job, written: &BTreeSet<String>) -> Result<Code, Error> {
        let execution = job.execution;
        let mut dependencies: BTreeMap<String, String> = BTreeMap::new();
        for entry in execution.class_path.iter().filter(|entry| entry.role == Role::Dependency) {
            let file_name = || entry.path.file_name().unwrap_or_default().to_string_lossy();
            let id = entry.id.clone().unwrap_or_else(|| format!("file:{}", file_name()));
            dependencies.entry(id).or_default().push_str(&version(entry)?);
        }
        self.resources
            .retain(|path, _| !written.contains(path) && !job.settings.ignore.resource(path));
        let mut resources = Xxh3::new();
        self.resources.values().for_each(|hash| resources.update(&hash.to_le_bytes()));
        Ok(Code {
            java: execution.java,
            filters: filters::state(execution)?,
            dependencies,
            sealed_resources: format!("{:016x}", tsr_store::seal::fixed(resources.digest())),
            resource_paths: self.resources.into_keys().collect(),
            classes: self.classes,
        })
    }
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
