//! What the engine tells a plugin to print and to do next.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    pub messages: Vec<Message>,
    /// The bridge makes this scan, then asks again with `scanned` set.
    pub scan: Option<ScanOrder>,
    /// The test run to make now.
    pub run: Option<Run>,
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
    pub probes: bool,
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
    /// What to print if a coverage gate fails after this run.
    pub gate_advice: Option<String>,
    /// What takes the place of Surefire's excludes file, if that is tsr's selector.
    pub excludes_file: Option<PathBuf>,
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
}

impl Reply {
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.messages.push(Message { warning: false, text: format!("tsr: {}", text.as_ref()) });
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.messages.push(Message { warning: true, text: format!("tsr: {}", text.as_ref()) });
    }
}
