//! What the engine tells a plugin to print and to do next, and what comes back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tsr_impact::learn::Ending;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// An ordinary build.
    Test,
    Reduce,
    Verify,
    Select,
    /// Finds out what an ordinary build would do, for `explain` and `plan`.
    Preview,
}

/// It orders at most one of a scan, a test run and a command.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub messages: Vec<Message>,
    pub scan: Option<ScanOrder>,
    pub run: Option<Run>,
    /// What the run takes in place of the project's test classes.
    pub test_classes: Option<PathBuf>,
    pub command: Option<Command>,
    /// Whether no test is to run, so that no test JVM need start.
    pub skips_tests: bool,
    /// What to print if a coverage gate fails after that.
    pub gate_advice: Option<String>,
    /// Whether tsr's selector must not exclude tests, though no run is ordered.
    pub lifts_selector: bool,
    /// Fails the goal, once the messages are printed.
    pub failure: Option<String>,
    /// Whether the engine waits for an [`Answer`].
    pub goes_on: bool,
    /// To hand back with the build's summary request.
    pub outcome: Option<Outcome>,
}

#[derive(Debug, Serialize)]
pub struct Message {
    pub warning: bool,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct ScanOrder {
    pub entries: Vec<PathBuf>,
    pub out: PathBuf,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    /// The agent's options file.
    pub options: PathBuf,
    /// Where the bridge puts the agent's jar.
    pub tools: PathBuf,
    /// Where the bridge puts JaCoCo's jar. Set if the run records probes, and so must be serial.
    pub jacoco: Option<PathBuf>,
    /// Whether the engine wants to hear when the run has ended.
    pub observed: bool,
    /// Whether the agent leaves tests out, so that none may be left.
    pub partial: bool,
    /// Whether a wider run may follow, and take the place of this one.
    pub may_repeat: bool,
    /// What to print if a coverage gate fails after this run.
    pub gate_advice: Option<String>,
    /// What takes the place of Surefire's excludes file, if that is tsr's selector.
    pub excludes_file: Option<PathBuf>,
    /// The top-level classes that the build tool need not load.
    pub excluded_classes: Vec<String>,
    /// The same, for Surefire's `excludes`.
    pub exclude_pattern: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Command {
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    /// Set on top of the build's variables.
    pub environment: BTreeMap<String, String>,
    pub log: PathBuf,
    pub seconds: Option<f64>,
    /// Whether its lines that start with `tsr: ` are printed.
    pub shows_progress: bool,
}

/// How the order of a step ended.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Answer {
    pub millis: f64,
    /// For a test run, 0 unless it broke off.
    pub exit: i32,
    /// Whether the build tool took a test run as failed.
    pub failed: bool,
    pub timed_out: bool,
    pub not_started: Option<String>,
}

/// One execution's line in the summary of a build.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub module: String,
    pub execution: String,
    pub failsafe: bool,
    pub tests: usize,
    pub kept: usize,
    pub full_millis: f64,
    pub saved_millis: f64,
    /// The entries of `tsr.keep` that matched no test here.
    pub unused_keeps: Vec<String>,
    /// The file of its account, and the folder for that of the whole build.
    pub account: Option<(PathBuf, PathBuf)>,
    pub shadowed: Option<Shadowed>,
    /// The folder that says what its builds' tests ran for.
    pub(crate) costs: Option<PathBuf>,
    /// Set by a goal that wrote a selection.
    pub(crate) stored: Option<Stored>,
}

/// Where a goal left an execution's results.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stored {
    pub label: String,
    pub suite: PathBuf,
    pub selection: PathBuf,
    pub page: PathBuf,
    pub root_dir: PathBuf,
    pub whole_build: PathBuf,
}

/// What a mode would have done to some builds that ran all tests.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Shadowed {
    pub builds: usize,
    pub full_millis: f64,
    pub saved_millis: f64,
    pub missed: usize,
}

impl Answer {
    /// Of a test run.
    pub fn ending(&self) -> Ending {
        match (self.exit, self.failed) {
            (0, false) => Ending::Passed,
            (0, true) => Ending::TestsFailed,
            _ => Ending::BrokeOff,
        }
    }
}

impl Step {
    /// What has been said, without the prefix.
    pub(crate) fn texts(&self) -> impl Iterator<Item = String> {
        self.messages.iter().map(|message| message.text.trim_start_matches("tsr: ").into())
    }

    pub fn say(&mut self, text: impl AsRef<str>) {
        self.messages.push(Message { warning: false, text: format!("tsr: {}", text.as_ref()) });
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.messages.push(Message { warning: true, text: format!("tsr: {}", text.as_ref()) });
    }
}
