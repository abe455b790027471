//! A test execution as a plugin describes it: facts only, no decisions.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::Deserialize;

/// One Surefire or Failsafe execution, or one Gradle `Test` task.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Execution {
    pub tool: Tool,
    pub module: String,
    pub root_dir: PathBuf,
    pub module_dir: PathBuf,
    pub build_dir: PathBuf,
    /// The execution's id or the task's name.
    pub name: String,
    /// What tells this conversation from that of another build in the same checkout.
    pub build_id: String,
    pub is_default: bool,
    pub failsafe: bool,
    /// Properties, such as `tsr.mode`.
    pub command_line: BTreeMap<String, String>,
    /// The same, of the build's own JVM.
    pub jvm_properties: BTreeMap<String, String>,
    /// What Maven's JVM was started with, and its `.mvn` folder.
    pub launcher_arguments: String,
    pub config_dir: Option<PathBuf>,
    /// The version of Maven's build cache extension, if the build has that.
    pub build_cache: Option<String>,
    /// Variables, such as `TSR_MODE` and `MAVEN_ARGS`.
    pub environment: BTreeMap<String, String>,
    /// The plugin's block, such as `mode`.
    pub block: BTreeMap<String, String>,
    /// The goals or tasks of this build.
    pub requested: Vec<String>,
    /// The tasks that Gradle will run in this project, each with its class and superclasses.
    pub planned_tasks: BTreeMap<String, Vec<String>>,
    pub names_tests: bool,
    pub skipped: bool,
    /// Whether the tests run in the build's own JVM.
    pub in_process: bool,
    pub class_path: Vec<ClassPathEntry>,
    /// The test JVM's major version.
    pub java: u32,
    pub java_executable: PathBuf,
    pub jvm_arguments: Vec<String>,
    /// Where the test JVM runs, and the variables that the build sets for it.
    pub working_dir: Option<PathBuf>,
    pub test_environment: BTreeMap<String, String>,
    /// Its whole environment.
    pub variables: BTreeMap<String, String>,
    /// The system properties that it gets otherwise than by its arguments.
    pub test_properties: BTreeMap<String, String>,
    pub filters: BTreeMap<String, String>,
    /// The test runner's other settings that bear on outcomes.
    pub runner_settings: BTreeMap<String, String>,
    /// Whether the runner stops after some failures.
    pub fails_fast: bool,
    /// The OS, locale, zone and charset of the build's JVM.
    pub machine: BTreeMap<String, String>,
    /// Whether the POM lacks the plugin as an extension, so that no build trims by itself.
    pub not_installed: bool,
    pub surefire_version: Option<String>,
    /// Files that hold filters, each with the name of its parameter.
    pub filter_files: BTreeMap<PathBuf, String>,
    /// The class files, relative to their folders, that the build does not search for tests.
    pub unsearched_files: BTreeSet<String>,
    /// How far the test JVM's zone is ahead of UTC now.
    pub zone_offset_millis: i64,
    /// Where the JUnit XML reports go.
    pub reports_dir: Option<PathBuf>,
    pub source_dirs: Vec<PathBuf>,
    pub test_source_dirs: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    #[default]
    Maven,
    Gradle,
}

#[derive(Clone, Debug, Deserialize)]
pub struct ClassPathEntry {
    pub path: PathBuf,
    pub role: Role,
    /// `group:artifact`, with a classifier if it has one.
    pub id: Option<String>,
    pub version: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Main,
    Test,
    Sibling,
    Dependency,
}

impl Tool {
    pub fn program(self) -> &'static str {
        match self {
            Tool::Maven => "mvn",
            Tool::Gradle => "gradle",
        }
    }

    pub(crate) fn build_folder(self) -> &'static str {
        match self {
            Tool::Maven => "target",
            Tool::Gradle => "build",
        }
    }

    /// How a user runs `goal`, such as `reduce`.
    pub fn command(self, goal: &str) -> String {
        match self {
            Tool::Maven => format!("mvn tsr:{goal}"),
            Tool::Gradle => format!("gradle tsr{}{}", goal[..1].to_uppercase(), &goal[1..]),
        }
    }

    /// How a user passes `setting`, such as `mode=full`.
    pub fn flag(self, setting: &str) -> String {
        match self {
            Tool::Maven => format!("-Dtsr.{setting}"),
            Tool::Gradle => format!("-Ptsr.{setting}"),
        }
    }
}

impl Execution {
    /// The module, with the execution unless it is the default one.
    pub fn label(&self) -> String {
        if self.is_default {
            self.module.clone()
        } else {
            format!("{} ({})", self.module, self.name)
        }
    }

    /// The entries whose classes the build compiles itself.
    pub fn own_entries(&self) -> impl Iterator<Item = &ClassPathEntry> {
        self.class_path.iter().filter(|entry| entry.role != Role::Dependency)
    }

    pub(crate) fn test_class_files(&self) -> impl Iterator<Item = PathBuf> {
        let folders = self.class_path.iter().filter(|entry| entry.role == Role::Test);
        folders.flat_map(|folder| {
            walkdir::WalkDir::new(&folder.path)
                .into_iter()
                .flatten()
                .filter_map(|file| Some(file.path().strip_prefix(&folder.path).ok()?.to_owned()))
                .filter(|file| file.extension().is_some_and(|extension| extension == "class"))
        })
    }

    pub fn has_test_classes(&self) -> bool {
        self.filters.contains_key("dependenciesToScan") || self.test_class_files().next().is_some()
    }

    /// A guess at whether it has tests of its own, where executions share a folder.
    pub(crate) fn finds_tests(&self) -> bool {
        let name = |file: PathBuf| Some(file.file_stem()?.to_str()?.to_owned());
        !self.skipped && self.test_class_files().filter_map(name).any(|class| self.searches(&class))
    }

    /// A guess at whether the build looks for tests in a top-level class, for counting new ones.
    pub(crate) fn searches(&self, class: &str) -> bool {
        let name = class.rsplit('.').next().unwrap_or(class);
        let (start, ends): (_, &[_]) = match self.failsafe {
            true => ("IT", &["IT", "ITCase"]),
            false => ("Test", &["Test", "Tests", "TestCase"]),
        };
        self.tool == Tool::Gradle
            || self.filters.contains_key("includes")
            || name.starts_with(start)
            || ends.iter().any(|end| name.ends_with(end))
    }
}
