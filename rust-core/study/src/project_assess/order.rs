//! What the commands of an assessment run in, and why one failed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tsr_base::files;
use tsr_base::words::duration;
use tsr_conductor::Answer;
pub use tsr_conductor::Command;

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

pub fn succeeded(answer: &Answer, what: &'static str, log: &Path) -> Result<(), Error> {
    let how = match &answer.not_started {
        Some(why) => format!("did not start: {why}"),
        None if answer.timed_out => {
            format!("was stopped at its time limit, after {}", duration(answer.millis))
        }
        None if answer.exit != 0 => format!("ended with exit code {}", answer.exit),
        None => return Ok(()),
    };
    Err(Error::Command { what, how, log: log.into(), ending: ending(&files::read_lossy(log)) })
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
