//! The page of an ordinary build: what changed, which tests that brought back, and their time.
//!
//! Every count is of invocations, as build tools count tests, and every time is a sum of
//! [`Test::millis`], so the figures of the whole page add up.

use indexmap::IndexMap;
use tsr_base::words::{counted, duration, number, percent, some_of};

use crate::html::{self, Answer, Bar, Bars, Page, Project, TestRow, Tile, Tone, Wording};
use crate::{COSTS_FILE, Host, short};

const REASONS_SHOWN: usize = 30;
const NAMES_SHOWN: usize = 3;

/// One module's run of its tests.
pub struct Execution {
    pub name: String,
    pub mode: String,
    /// Whether all tests ran, whatever their fates.
    pub shadow: bool,
    /// Whether the tests that ran have this run's times and counts, and not a forecast.
    pub measured: bool,
    /// What the build printed.
    pub said: String,
    pub tests: Vec<Test>,
}

pub struct Test {
    pub id: String,
    pub fate: Fate,
    /// What singles it out to run.
    pub reason: Option<String>,
    pub failed: bool,
    /// When it last passed.
    pub passed: Option<String>,
    pub invocations: u32,
    /// With its share of its class's set-up.
    pub millis: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Runs,
    Skipped,
    Owed,
}

#[derive(Clone, Copy)]
struct Sum {
    tests: usize,
    millis: f64,
}

impl Sum {
    fn of<'a>(tests: impl IntoIterator<Item = &'a Test>) -> Sum {
        tests.into_iter().fold(Sum { tests: 0, millis: 0.0 }, |sum, test| Sum {
            tests: sum.tests + test.invocations as usize,
            millis: sum.millis + test.millis,
        })
    }
}

impl Test {
    fn runs(&self) -> bool {
        self.fate == Fate::Runs
    }
}

impl Execution {
    fn is_forecast(&self) -> bool {
        !self.measured && self.tests.iter().any(Test::runs)
    }
}

pub fn page(project: String, host: &Host, executions: &[Execution]) -> String {
    let listed = || executions.iter().filter(|execution| !execution.tests.is_empty());
    let modules = modules(listed().filter(|_| executions.len() > 1));
    let charts = [reasons(listed().flat_map(|it| &it.tests)), modules];
    html::render(&Page {
        title: "Test run",
        project,
        answer: answer(executions),
        charts: charts.into_iter().filter(|chart| !chart.bars.is_empty()).collect(),
        projects: listed().map(|execution| table(execution, host)).collect(),
        ..Page::default()
    })
}

fn answer(executions: &[Execution]) -> Answer {
    let tests = || executions.iter().flat_map(|execution| &execution.tests);
    let with = |fate| Sum::of(tests().filter(|test| test.fate == fate));
    let (all, ran, owed) = (Sum::of(tests()), with(Fate::Runs), with(Fate::Owed));
    let links = vec![("What costs you most".into(), COSTS_FILE.into())];
    let said = |execution: &Execution| match executions {
        [_] => format!("The build printed: {}", execution.said),
        _ => format!("{} printed: {}", execution.name, execution.said),
    };
    let unlisted = executions.iter().filter(|it| it.tests.is_empty()).map(said);
    if all.tests == 0 {
        let (headline, notes) = ("All tests ran".into(), unlisted.collect());
        return Answer { headline, notes, links, ..Answer::default() };
    }

    let is_shadow = executions.iter().any(|execution| execution.shadow);
    let is_forecast = executions.iter().any(Execution::is_forecast);
    let share = format!("{} of {}", number(ran.tests), counted(all.tests, "test"));
    let (took, saved) = (duration(ran.millis), duration(all.millis - ran.millis));
    let (headline, summary) = match () {
        _ if is_forecast => (
            format!("{share} {} expected to run", if ran.tests == 1 { "was" } else { "were" }),
            format!(
                "This is a forecast, since the run was not measured. By their last runs they take \
                 {took}, and the others {saved}."
            ),
        ),
        _ if is_shadow => (
            format!("{share} would have run"),
            format!(
                "With tsr.shadow, all tests ran, and took {}. Those that were chosen took {took}.",
                duration(all.millis)
            ),
        ),
        _ if ran.tests == all.tests => (format!("{share} ran"), format!("They took {took}.")),
        _ => (
            format!("{share} ran"),
            format!("That took {took}. By their last runs, the others would have taken {saved}."),
        ),
    };
    let tile = |label, part, whole, detail| Tile {
        label,
        percent: Some(percent(part, whole)),
        detail,
        tone: Tone::Plain,
    };
    let [time_label, tests_label] = match is_shadow {
        true => ["Time it would save", "Tests it would skip"],
        false => ["Time saved, estimated", "Tests skipped"],
    };
    let left_out = all.tests - ran.tests;
    let time = format!("{saved} of {} in tests, without start-up", duration(all.millis));
    let count = format!("{} of {}", number(left_out), number(all.tests));
    let mut tiles = vec![
        tile(time_label, all.millis - ran.millis, all.millis, time),
        tile(tests_label, left_out as f64, all.tests as f64, count),
    ];
    let mut next_step = None;
    if owed.tests > 0 {
        let detail = format!("{} affected, but put off", number(owed.tests));
        tiles.push(tile("Tests owed", owed.tests as f64, all.tests as f64, detail));
        next_step = (!is_shadow).then(|| {
            "The owed tests may hide a failure. A build with tsr.mode=affected runs them.".into()
        });
    }
    let failures = |runs, words| {
        let failed = tests().filter(|test| test.failed && test.runs() == runs);
        let names = some_of(failed.map(|test| short(&test.id)));
        (!names.is_empty()).then(|| format!("{words}: {names}"))
    };
    let missed = failures(false, "Failed, and would have been skipped");
    let alerts = missed.into_iter().chain(failures(true, "Failed")).collect();
    let notes = unlisted.collect();
    Answer { headline, summary, tiles, next_step, alerts, notes, links, ..Answer::default() }
}

fn reasons<'a>(tests: impl Iterator<Item = &'a Test>) -> Bars {
    let mut groups: IndexMap<&str, Vec<&Test>> = IndexMap::new();
    for test in tests.filter(|test| test.runs()) {
        test.reason.iter().for_each(|reason| groups.entry(reason).or_default().push(test));
    }
    let bar = |(reason, tests): (&str, Vec<&Test>)| {
        let sum = Sum::of(tests.iter().copied());
        Bar {
            name: reason.into(),
            parts: vec![sum.millis],
            figure: format!("{}, {}", counted(sum.tests, "test"), duration(sum.millis)),
            details: vec![names(&tests)],
            ..Bar::default()
        }
    };
    let mut bars: Vec<Bar> = groups.into_iter().map(bar).collect();
    bars.sort_by(|a, b| b.parts[0].total_cmp(&a.parts[0]));
    let rest = bars.split_off(REASONS_SHOWN.min(bars.len())).len();
    let mut note = "Each test stands under one reason, though several may hold.".to_owned();
    note.extend((rest > 0).then(|| format!(" The table of tests has {} more.", number(rest))));
    let title = "What changed, and the tests that it brought back".into();
    Bars { title, note, legend: &[], bars }
}

/// Such as `ATest#a ×2, ATest#b, ATest#c and 5 more`.
fn names(tests: &[&Test]) -> String {
    let (shown, rest) = tests.split_at(NAMES_SHOWN.min(tests.len()));
    let name = |test: &&Test| match test.invocations {
        1 => short(&test.id).into(),
        times => format!("{} ×{times}", short(&test.id)),
    };
    let shown = shown.iter().map(name).collect::<Vec<_>>().join(", ");
    match Sum::of(rest.iter().copied()).tests {
        0 => shown,
        more => format!("{shown} and {} more", number(more)),
    }
}

fn modules<'a>(executions: impl Iterator<Item = &'a Execution>) -> Bars {
    let bar = |execution: &Execution| {
        let all = Sum::of(&execution.tests);
        let ran = Sum::of(execution.tests.iter().filter(|test| test.runs()));
        let forecast = if execution.is_forecast() { ", as forecast" } else { "" };
        let (tests, mode) = (counted(all.tests, "test"), &execution.mode);
        Bar {
            name: execution.name.clone(),
            parts: vec![ran.millis],
            whole: all.millis,
            figure: format!("{} of {}", duration(ran.millis), duration(all.millis)),
            details: vec![format!("{} of {tests} in the {mode} mode{forecast}", number(ran.tests))],
            ..Bar::default()
        }
    };
    Bars {
        title: "Each module".into(),
        note: "The time in its tests that were chosen, against that in all of them.".into(),
        legend: &["Runs", "Saved"],
        bars: executions.map(bar).collect(),
    }
}

fn table(execution: &Execution, host: &Host) -> Project {
    let mode = &execution.mode;
    let row = |test: &Test| TestRow {
        id: test.id.clone(),
        invocations: Some(test.invocations),
        millis: Some(test.millis).filter(|millis| *millis > 0.0),
        kept: test.runs(),
        reason: match (test.fate, &test.reason) {
            (Fate::Owed, reason) => {
                format!("put off and owed: {}", reason.as_deref().unwrap_or(""))
            }
            (_, Some(reason)) => reason.clone(),
            (Fate::Runs, None) => format!("the {mode} mode runs it"),
            (Fate::Skipped, None) if mode == "rest" => "the trim mode runs it".into(),
            (Fate::Skipped, None) => "nothing that it uses has changed".into(),
        },
        remark: match (&test.passed, test.fate) {
            _ if test.failed => "It failed.".into(),
            (Some(at), Fate::Skipped) => format!("Last passed at {at}."),
            _ => String::new(),
        },
        ..TestRow::default()
    };
    let (verdicts, times) = match () {
        _ if execution.is_forecast() => (
            ["to run", "skipped"],
            "Times are from each test's last run, with its share of its class's set-up",
        ),
        _ if execution.shadow => {
            (["would run", "would be skipped"], "Times include a share of the class's set-up")
        }
        _ => (
            ["ran", "skipped"],
            "Times include a share of the class's set-up, and a skipped test's is from its last run",
        ),
    };
    Project {
        name: execution.name.clone(),
        suite: format!("the {mode} mode"),
        tests: execution.tests.iter().map(row).collect(),
        wording: Wording {
            verdicts,
            times,
            advice:
                "A test that runs with three sets of arguments is marked ×3, and counts as three."
                    .into(),
            snippets: vec![host.keeping()],
            meanings: Vec::new(),
        },
        ..Project::default()
    }
}
