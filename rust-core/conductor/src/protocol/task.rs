//! What a build does with the answer to its last step.

use serde::{Deserialize, Serialize};
use tsr_suite::selection::TestVerdict;

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// With the end of an ordinary build's tests: write their records, and report the skipped ones.
    Conclude { jvm_ran: bool },
    /// With a recorded run: scan for probes.
    Recorded { then_choose: bool },
    /// With the probes: make the suite file.
    Read { then_choose: bool, wall_millis: f64 },
    /// With a run of the reduced suite: put tests back, or end.
    Verify(Round),
}

/// How far verifying has come.
#[derive(Default, Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    /// Whether the recording is new, and so is stored along with the selection.
    pub fresh: bool,
    /// Whether the run under way is the second full one.
    pub full: bool,
    pub had_second_full: bool,
    /// What the last reduced run showed, and how long it took.
    pub findings: Findings,
    pub wall_millis: f64,
    pub noise_millis: f64,
    /// The verdicts of that run, if it was safe and tests were put back only to speed it up.
    pub safe_verdicts: Option<Vec<TestVerdict>>,
}

/// Tests are indices into the recording, and probes are its requirements.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    pub failed: Vec<usize>,
    pub missed: Vec<u32>,
    /// With the time that each takes in addition.
    pub slower: Vec<(usize, f64)>,
}
