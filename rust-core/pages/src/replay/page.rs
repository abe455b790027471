//! The page of a replay: the verdict, and each commit against running everything.

use tsr_base::words::{counted, duration, number, percent, some_of};

use super::{Commit, Judged, Sum, Verdict};
use crate::costs::Costs;
use crate::html::{self, Answer, Bar, Bars, Page, Tile, Tone};

pub fn page(project: String, mode: &str, commits: &[Commit], costs: &Costs) -> String {
    let sum = Sum::of(commits);
    let Verdict { headline, next_step, .. } = Verdict::of(mode, &sum);
    let alerts = commits.iter().filter_map(|commit| {
        let judged = commit.judged.as_ref().filter(|it| it.result_differs())?;
        Some(format!("{}: {}.", commit.name, judged.differences().join("; ")))
    });
    let answer = Answer {
        headline,
        summary: format!(
            "The {mode} mode was compared with a build without tsr, for {}. {}",
            counted(sum.commits, "commit"),
            sentence(&sum.comparison())
        ),
        tiles: tiles(&sum),
        alerts: alerts.collect(),
        next_step: Some(next_step),
        ..Answer::default()
    };
    let each = Bars {
        title: "Each commit".into(),
        note: "Oldest first: the whole test command on compiled code, with tsr, against running \
               everything. Start-up is what the full build spent outside its tests. What the build \
               with tsr spent there beyond that counts as tsr's, so that figure is an estimate."
            .into(),
        legend: &["Tests", "Start-up", "tsr", "Saved"],
        bars: commits.iter().map(bar).collect(),
    };
    let charts = [each].into_iter().chain(costs.charts()).collect();
    html::render(&Page { title: "Replay", project, answer, charts, ..Page::default() })
}

fn tiles(sum: &Sum) -> Vec<Tile> {
    let Judged { with_tsr, full, failures, missed, .. } = &sum.all;
    let plain =
        |label, percent, detail| Tile { label, percent: Some(percent), detail, tone: Tone::Plain };
    let fault = |label, count: usize, of: usize, noun, untried: &str| Tile {
        label,
        percent: (of > 0).then(|| percent(count as f64, of as f64)),
        detail: match of {
            0 => untried.into(),
            _ => format!("{} of {}", number(count), counted(of, noun)),
        },
        tone: match (of, count) {
            (0, _) => Tone::Plain,
            (_, 0) => Tone::Good,
            _ => Tone::Bad,
        },
    };
    let times = format!("{} instead of {}", duration(with_tsr.millis), duration(full.millis));
    let uncovered = "not compared: that needs JaCoCo in the build, and the same failures";
    vec![
        plain("Time saved", sum.saving(), times),
        plain("Tests run", percent(with_tsr.tests as f64, full.tests as f64), sum.all.tests()),
        fault(
            "Failures missed",
            missed.len(),
            *failures,
            "failure",
            "no test failed in these commits",
        ),
        fault("Results changed", sum.other_result, sum.commits, "build", ""),
        fault("Coverage changed", sum.other_coverage, sum.coverage_compared, "build", uncovered),
    ]
}

fn bar(Commit { name, judged }: &Commit) -> Bar {
    let bar = Bar { name: name.clone(), ..Bar::default() };
    let Some(judged) = judged else {
        return Bar { details: vec!["It does not build, and is not counted.".into()], ..bar };
    };
    let parts = split(judged);
    let [tests, start_up, tsr] = parts.map(duration);
    let reasons = judged.reasons.iter().map(|(why, tests)| format!("{why} ({})", number(*tests)));
    let reasons = Some(some_of(reasons)).filter(|reasons| !reasons.is_empty());
    let outside = match parts[2] {
        0.0 => format!("start-up and tsr {start_up}"),
        _ => format!("start-up {start_up}, tsr {tsr}"),
    };
    let mut details = vec![format!("{}. Tests {tests}, {outside}.", judged.tests())];
    details.extend(reasons.map(|reasons| format!("Brought back by: {reasons}")));
    details.extend(judged.remarks().iter().map(|clause| sentence(clause)));
    Bar {
        parts: parts.into(),
        whole: judged.full.millis,
        figure: judged.time(),
        details,
        alerts: judged.differences().iter().map(|clause| sentence(clause)).collect(),
        ..bar
    }
}

/// The time in tests, in start-up and in tsr. Tests that overlap can add up to more than a build.
fn split(Judged { with_tsr, full, .. }: &Judged) -> [f64; 3] {
    let tests = with_tsr.test_millis.min(with_tsr.millis);
    let outside = with_tsr.millis - tests;
    let start_up = match full.millis - full.test_millis {
        ..=0.0 => outside,
        usual => usual.min(outside),
    };
    [tests, start_up, outside - start_up]
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}
