//! The page of a replay: each commit's time, against running everything.

use serde::{Deserialize, Serialize};
use tsr_base::words::{counted, duration, number, percent};
use tsr_conductor::settings::Mode;
use tsr_conductor::{Costs, cost_charts};
use tsr_pages::{Answer, Bar, Bars, Page, Tile, Tone};

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub commit: String,
    /// `None` if it was passed over.
    pub times: Option<Times>,
    pub alert: Option<String>,
}

/// The builds of a commit, with tsr and without.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Times {
    pub millis: f64,
    pub full_millis: f64,
    pub tests: usize,
    pub all_tests: usize,
    pub missed: usize,
    pub failed: usize,
}

impl Line {
    pub fn passed_over(commit: String, why: &str) -> Line {
        Line { commit, times: None, alert: Some(format!("{why} It is not counted.")) }
    }

    fn bar(&self) -> Bar {
        let bar = Bar { name: self.commit.clone(), alert: self.alert.clone(), ..Bar::default() };
        let Some(times) = self.times else { return bar };
        Bar {
            part: times.millis,
            whole: times.full_millis,
            figure: times.time(),
            details: vec![times.tests()],
            ..bar
        }
    }
}

impl Times {
    /// With the number of commits that count.
    pub fn sum(lines: &[Line]) -> (usize, Times) {
        let all = || lines.iter().filter_map(|line| line.times);
        let add = |a: Times, b: Times| Times {
            millis: a.millis + b.millis,
            full_millis: a.full_millis + b.full_millis,
            tests: a.tests + b.tests,
            all_tests: a.all_tests + b.all_tests,
            missed: a.missed + b.missed,
            failed: a.failed + b.failed,
        };
        (all().count(), all().fold(Times::default(), add))
    }

    fn time(self) -> String {
        format!("{} of {}", duration(self.millis), duration(self.full_millis))
    }

    fn tests(self) -> String {
        format!("{} of {}", number(self.tests), counted(self.all_tests, "test"))
    }
}

pub fn of(mode: Mode, lines: &[Line], costs: &Costs) -> Page {
    let (commits, sum) = Times::sum(lines);
    let share = percent(sum.millis, sum.full_millis);
    let tests = percent(sum.tests as f64, sum.all_tests as f64);
    let missed = Tile {
        label: "Failures missed",
        percent: (sum.failed > 0).then(|| percent(sum.missed as f64, sum.failed as f64)),
        detail: match sum.failed {
            0 => "no test failed in these commits".into(),
            failed => format!("{} of {}", number(sum.missed), number(failed)),
        },
        tone: match (sum.failed, sum.missed) {
            (0, _) => Tone::Plain,
            (_, 0) => Tone::Good,
            _ => Tone::Bad,
        },
    };
    let answer = Answer {
        headline: format!("{share:.0}% of the time, over {}", counted(commits, "commit")),
        summary: format!("Each commit was built once in the {mode} mode, and once without tsr."),
        tiles: vec![
            Tile {
                label: "Time taken",
                percent: Some(share),
                detail: sum.time(),
                tone: Tone::Plain,
            },
            Tile {
                label: "Tests run",
                percent: Some(tests),
                detail: sum.tests(),
                tone: Tone::Plain,
            },
            missed,
        ],
        notes: vec![
            "Times are those of the whole test command on compiled code, so they include the build \
             tool's start-up and tsr's own work."
                .into(),
        ],
        ..Answer::default()
    };
    let each = Bars {
        title: "Each commit".into(),
        note: "Oldest first: its time with tsr, against running everything.".into(),
        legend: Some(["With tsr", "Saved"]),
        bars: lines.iter().map(Line::bar).collect(),
    };
    let charts = [each].into_iter().chain(cost_charts(costs)).collect();
    Page { title: "Replay".into(), answer, charts, ..Page::default() }
}
