//! Whether tsr kept its promise in a replay, and what to do next.

use tsr_base::words::counted;

use super::Sum;

/// A smaller percentage is within the noise of timing two builds.
const LEAST_SAVING: f64 = 5.0;

pub struct Verdict {
    pub headline: String,
    pub next_step: String,
    /// Whether a test or a build ended otherwise, in a mode that promises it won't.
    pub is_broken: bool,
}

impl Verdict {
    pub fn of(mode: &str, sum: &Sum) -> Verdict {
        let of_all = |count| format!("{count} of {}", counted(sum.commits, "build"));
        let saves = sum.saving() >= LEAST_SAVING;
        let saving = match saves {
            true => format!("saves {:.0}% of the time", sum.saving()),
            false => "saves no time worth having".into(),
        };
        let changed = format!("tsr changed the result of {}", of_all(sum.other_result));
        let (headline, next_step) = match (sum.other_result, sum.other_coverage) {
            (1.., _) if mode == "quick" => (
                changed,
                "The quick mode puts some affected tests off, so it can miss a failure. Use it \
                 while you edit, and tsr.mode=affected in CI."
                    .into(),
            ),
            (1.., _) => (
                changed,
                format!(
                    "Don't rely on the {mode} mode here yet. List the tests that differ in \
                     tsr.keep, or what they use unseen in tsr.inputs, and replay again."
                ),
            ),
            (0, 1..) => (
                format!("tsr {saving}, but changes the coverage of {}", of_all(sum.other_coverage)),
                "Every test and build ended as without tsr. Coverage can depend on the order of \
                 tests, and is partial in the quick mode, so check a coverage gate with \
                 tsr.mode=full."
                    .into(),
            ),
            (0, 0) => (
                format!("tsr {saving}, and changes no result"),
                match saves {
                    true => format!(
                        "Add tsr to the build, and run CI for a while with tsr.mode={mode} and \
                         tsr.shadow=true, which still runs every test. If that misses nothing \
                         either, take tsr.shadow out."
                    ),
                    false => "Each commit's times on the page show why. If start-up takes most, \
                              skipping tests cannot help; if tests do, see what brought them back."
                        .into(),
                },
            ),
        };
        Verdict { headline, next_step, is_broken: sum.other_result > 0 && mode != "quick" }
    }
}
