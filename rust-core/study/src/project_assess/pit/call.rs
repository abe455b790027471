//! One run of PIT: its job file, and the command that starts it.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tsr_base::files::{self, FileError};
use tsr_conductor::{AgentOptions, Execution, Role, Tool};
use tsr_impact::ids;
use tsr_suite::suite::SuiteFile;

use super::artifacts::needs_older_pit;
use super::names::Names;
use crate::project_assess::arguments::{class_path, quoted, text};
use crate::project_assess::order::{Command, Surroundings};

const MAIN: &str = "dev.tsr.pit.PitJob";
/// PIT tells of progress when a batch ends, and starts a JVM for each.
const MUTANTS_PER_BATCH: &str = "200";
const NO_CLASS: &str = "-";

pub struct Call<'a> {
    pub execution: &'a Execution,
    pub surroundings: &'a Surroundings,
    pub suite: &'a SuiteFile,
    /// Patterns of the classes to mutate. Empty for all.
    pub mutate: &'a [String],
    pub threads: NonZeroUsize,
    pub folder: PathBuf,
}

/// As `PitJob` reads it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JobFile<'a> {
    arguments: Vec<String>,
    jvm_arguments: Vec<String>,
    class_path: Vec<&'a PathBuf>,
    mutants: Option<&'a [String]>,
}

impl Call<'_> {
    /// Without tests, PIT only lists its mutants.
    pub fn listing(&self) -> Result<Command, FileError> {
        self.command(&[("targetTests", NO_CLASS), ("outputFormats", "XML")], None)
    }

    /// Runs `mutants`, or all. The agent keeps PIT to the tests that the build runs.
    pub fn running(
        &self,
        mutants: Option<&[String]>,
        skip_failing: bool,
    ) -> Result<Command, FileError> {
        let tests = &self.suite.tests;
        let classes: BTreeSet<&str> =
            tests.iter().flat_map(|test| ids::with_enclosing(ids::class_of(&test.id))).collect();
        let arguments = [
            ("targetTests", &*Vec::from_iter(classes).join(",")),
            ("outputFormats", "XML,TSR_PROGRESS"),
            ("skipFailingTests", if skip_failing { "true" } else { "false" }),
        ];
        self.command(&arguments, mutants)
    }

    fn command(
        &self,
        particular: &[(&str, &str)],
        mutants: Option<&[String]>,
    ) -> Result<Command, FileError> {
        let Call { execution, surroundings, folder, .. } = self;
        files::remove(folder)?;
        let passing = self.suite.tests.iter().filter(|test| !test.failed());
        let only = Some(passing.map(|test| test.id.clone()).collect());
        let options = AgentOptions { only, ..AgentOptions::default() };
        files::write_json(&folder.join("agent.json"), &options)?;

        let main_entries = execution.class_path.iter().filter(|entry| entry.role == Role::Main);
        let code_paths: Vec<String> = main_entries.map(|entry| pattern(&entry.path)).collect();
        let common = [
            ("reportDir", &*text(folder)),
            ("sourceDirs", "."),
            ("targetClasses", &self.target_classes()),
            ("mutableCodePaths", &code_paths.join(",")),
            ("includeLaunchClasspath", "false"),
            ("fullMutationMatrix", "true"),
            ("failWhenNoMutations", "false"),
            ("mutationUnitSize", MUTANTS_PER_BATCH),
            ("threads", &self.threads.to_string()),
            ("verbosity", "NO_SPINNER"),
        ];
        let argument = |(name, value): &(&str, &str)| [format!("--{name}"), value.to_string()];
        let entries = execution.class_path.iter().map(|entry| &entry.path);
        let job = JobFile {
            arguments: common.iter().chain(particular).flat_map(argument).collect(),
            jvm_arguments: self.jvm_arguments(),
            class_path: entries.chain(&surroundings.engines).filter(|path| path.exists()).collect(),
            mutants,
        };
        let job_path = folder.join("job.json");
        files::write_json(&job_path, &job)?;
        let (java, tool) = (text(&execution.java_executable), class_path(&surroundings.pit));
        Ok(Command {
            shows_progress: true,
            arguments: vec![java, "-cp".into(), tool, MAIN.into(), text(&job_path)],
            folder: execution.working_dir.clone().unwrap_or_else(|| execution.module_dir.clone()),
            environment: execution.test_environment.clone(),
            log: folder.join("pit.log"),
            seconds: None,
        })
    }

    /// Whole packages, since PIT tries every pattern on every class that is loaded.
    fn target_classes(&self) -> String {
        if !self.mutate.is_empty() {
            let patterns = self.mutate.iter().map(|pattern| format!("{pattern},{pattern}$*"));
            return patterns.collect::<Vec<_>>().join(",");
        }
        let own = self.suite.classes.iter().filter(|class| !class.sibling);
        let pattern = |name: &str| {
            name.rsplit_once('.').map_or(name.into(), |(package, _)| format!("{package}.*"))
        };
        let patterns: BTreeSet<String> = own.map(|class| pattern(&class.name)).collect();
        Vec::from_iter(patterns).join(",")
    }

    fn jvm_arguments(&self) -> Vec<String> {
        let Call { execution, surroundings, folder, .. } = self;
        let mut arguments = Vec::new();
        if execution.tool == Tool::Maven {
            // Surefire sets these without an argument.
            arguments.extend(["-ea".into(), format!("-Dbasedir={}", text(&execution.module_dir))]);
        }
        arguments.extend(execution.jvm_arguments.iter().filter(|it| suits_pit(it)).cloned());
        let options = text(&folder.join("agent.json"));
        arguments.push(format!("-javaagent:{}={options}", text(&surroundings.agent)));
        if needs_older_pit(execution) {
            return arguments;
        }
        // The newer PIT puts them in an argument file as they are, and reads an `@file` itself.
        arguments.into_iter().map(|it| if it.starts_with('@') { it } else { quoted(&it) }).collect()
    }
}

/// The tests that PIT's log says fail without any mutant.
pub fn failing_tests<'a>(log: &str, suite: &'a SuiteFile) -> Option<BTreeSet<&'a str>> {
    let names = Names::of(suite);
    let described = log.lines().filter_map(|line| {
        let (_, description) =
            line.strip_suffix("] did not pass without mutation.")?.split_once("testClass=")?;
        Some(description.replacen(", name=", ".", 1))
    });
    let mut described = described.peekable();
    described.peek()?;
    let tests = described.flat_map(|name| names.tests(&name));
    Some(tests.map(|test| suite.tests[test].id.as_str()).collect())
}

/// JaCoCo would add mutants' coverage to the user's, and an unset property is no argument.
fn suits_pit(argument: &str) -> bool {
    let jacoco = argument.starts_with("-javaagent:")
        && argument.split('=').next().is_some_and(|jar| {
            Path::new(jar).file_name().is_some_and(|name| name.to_string_lossy().contains("jacoco"))
        });
    !(jacoco || argument.starts_with("@{") || argument.starts_with("${"))
}

/// PIT takes paths as patterns, split at commas, and escapes only some of a regex's signs.
fn pattern(path: &Path) -> String {
    text(path)
        .replace(|letter: char| letter.is_ascii_punctuation() && !"/-_.".contains(letter), "?")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_jacoco_and_unset_properties_are_kept_from_pit() {
        assert!(!suits_pit("-javaagent:/m2/org.jacoco.agent-0.8.13-runtime.jar=destfile=a.exec"));
        assert!(!suits_pit("@{argLine}"));
        assert!(suits_pit("-javaagent:/home/jacoco-demo/mockito-core.jar"));
        assert!(suits_pit("-Dtool=jacoco"));
    }

    #[test]
    fn a_path_with_commas_and_braces_is_one_pattern() {
        assert_eq!(pattern("/a, b/{c}+/target/classes".as_ref()), "/a? b/?c??/target/classes");
    }
}
