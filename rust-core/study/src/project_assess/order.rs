//! What the engine orders from the bridge during an assessment, and what comes back.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsr_build as build;
use tsr_build::reply::{Message, Run, ScanOrder};
use tsr_suite::files;

use super::Error;

const LOG_LINES_SHOWN: usize = 5;
const LOG_LINE_LETTERS: usize = 300;

/// What the bridge brings to every request.
#[derive(Default, Deserialize)]
pub struct Surroundings {
    /// The resolved [artifacts](super::Artifacts), with the bridge's own jar among PIT's.
    pub pit: Vec<PathBuf>,
    pub engines: Vec<PathBuf>,
    pub agent: PathBuf,
    /// The build's variables. A daemon's own may be those of an earlier build.
    pub environment: BTreeMap<String, String>,
}

/// The shape of [`build::Reply`], so that the bridge handles scans and runs alike.
#[derive(Serialize)]
pub struct Reply {
    messages: Vec<Message>,
    scan: Option<ScanOrder>,
    run: Option<Run>,
    /// `None` ends the goal.
    outcome: Option<Order>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    pub command: Option<Command>,
    /// What the reply's run takes in place of the project's test classes.
    pub test_classes: Option<PathBuf>,
    /// Fails the goal, once the reply's messages are printed.
    pub failure: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Command {
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    /// Set on top of the build's variables.
    pub environment: BTreeMap<String, String>,
    pub log: PathBuf,
    pub seconds: Option<f64>,
}

/// How the last test run or command ended.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Answer {
    pub millis: f64,
    /// For a test run, 0 unless it broke off.
    pub exit: i32,
    pub timed_out: bool,
    pub not_started: Option<String>,
}

impl Reply {
    pub(super) fn new(reply: build::Reply, order: Option<Order>) -> Reply {
        Reply { messages: reply.messages, scan: reply.scan, run: reply.run, outcome: order }
    }
}

impl Answer {
    pub(super) fn succeeded(&self, what: &'static str, log: &Path) -> Result<(), Error> {
        let how = match &self.not_started {
            Some(why) => format!("did not start: {why}"),
            None if self.timed_out => {
                format!(
                    "was stopped at its time limit, after {}",
                    tsr_suite::words::duration(self.millis)
                )
            }
            None if self.exit != 0 => format!("ended with exit code {}", self.exit),
            None => return Ok(()),
        };
        Err(Error::Command { what, how, log: log.into(), ending: ending(&files::read_lossy(log)) })
    }

    pub(super) fn completed(&self) -> Result<(), Error> {
        if self.exit == 0 { Ok(()) } else { Err(build::Error::BrokenRun.into()) }
    }
}

/// The last lines of a log that are no part of a stack trace.
fn ending(log: &str) -> String {
    let telling =
        |line: &&str| !(line.is_empty() || line.starts_with("at ") || line.starts_with("... "));
    let last = log.lines().map(str::trim).filter(telling).rev().take(LOG_LINES_SHOWN);
    let shown =
        |line: &str| format!("\n  {}", line.chars().take(LOG_LINE_LETTERS).collect::<String>());
    let lines: String = last.map(shown).collect::<Vec<_>>().into_iter().rev().collect();
    if lines.is_empty() { lines } else { format!("\nIt ends:{lines}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_ends_with_its_cause_and_not_with_stack_frames() {
        let log = "started\r\nCaused by: no such class\n\tat a.B.c(B.java:1)\n\t... 3 more\n\n";
        assert_eq!(ending(log), "\nIt ends:\n  started\n  Caused by: no such class");
        assert_eq!(ending("\n"), "");
    }
}
