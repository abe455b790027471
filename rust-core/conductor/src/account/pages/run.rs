//! The page of an ordinary build: what changed, which tests that brought back, and their time.

use tsr_base::words::{counted, duration, number, percent, some_of};
use tsr_pages::{Answer, Bar, Bars, Page, Project, TestRow, Tile, Tone, Wording};

use super::names::{self, short};
use crate::account::Account;
use crate::account::causes::Cause;
use crate::account::fates::{Fate, Group, Item, by_reason, count, time};

const REASONS_SHOWN: usize = 30;

pub fn page(accounts: &[Account]) -> Page {
    let tests = || accounts.iter().flat_map(|account| &account.tests);
    let (all, ran) = (count(tests()), count(tests().filter(|test| test.runs())));
    let (full_millis, millis) = (time(tests()), time(tests().filter(|test| test.runs())));
    let owed = count(tests().filter(|test| test.fate == Fate::Owed));
    let is_shadow = accounts.iter().any(|account| account.shadow);
    let tile = |label, part, whole, detail| Tile {
        label,
        percent: Some(percent(part, whole)),
        detail,
        tone: Tone::Plain,
    };
    let times =
        format!("{} instead of {}, without start-up", duration(millis), duration(full_millis));
    let left_out = format!("{} of {}", number(all - ran), number(all));
    let mut tiles = vec![
        tile("Time in tests saved", full_millis - millis, full_millis, times),
        tile("Tests skipped", (all - ran) as f64, all as f64, left_out),
    ];
    if owed > 0 {
        let detail = format!("{} that the next affected build runs", number(owed));
        tiles.push(tile("Tests owed", owed as f64, all as f64, detail));
    }
    let said = |account: &Account| format!("{}: {}", account.name_among(accounts), account.said());
    let unlisted = accounts.iter().filter(|account| account.tests.is_empty());
    let answer = Answer {
        headline: match (all, is_shadow) {
            (0, _) => "All tests ran".into(),
            (_, false) => format!("{} of {} ran", number(ran), counted(all, "test")),
            (_, true) => format!("{} of {} would have run", number(ran), counted(all, "test")),
        },
        summary: match accounts {
            [account] => format!("In the {} mode: {}", account.mode, account.said()),
            _ => format!("In {}.", counted(accounts.len(), "test run")),
        },
        tiles: if all > 0 { tiles } else { Vec::new() },
        notes: unlisted.filter(|_| accounts.len() > 1).map(said).collect(),
        links: vec![("What costs you most".into(), names::COSTS.into())],
        ..Answer::default()
    };
    let listed = || accounts.iter().filter(|account| !account.tests.is_empty());
    let charts = [reasons(by_reason(tests())), modules(listed().collect(), accounts)];
    Page {
        title: "This run".into(),
        answer,
        charts: charts.into_iter().filter(|chart| !chart.bars.is_empty()).collect(),
        projects: listed().map(|account| project(account, accounts)).collect(),
        ..Page::default()
    }
}

fn reasons(groups: Vec<Group>) -> Bars {
    let bar = |group: &Group| {
        let tests = || group.tests.iter().copied();
        let (millis, names) = (time(tests()), some_of(tests().map(|test| short(&test.id))));
        Bar {
            name: Cause::heading(group.reason),
            part: millis,
            whole: millis,
            figure: format!("{}, {}", counted(count(tests()), "test"), duration(millis)),
            details: vec![names],
            ..Bar::default()
        }
    };
    let mut bars: Vec<Bar> = groups.iter().map(bar).collect();
    bars.sort_by(|a, b| b.part.total_cmp(&a.part));
    let rest = bars.split_off(REASONS_SHOWN.min(bars.len())).len();
    let mut note = "Each test stands under one reason, though several may hold.".to_owned();
    note.extend((rest > 0).then(|| format!(" The table of tests has {} more.", number(rest))));
    Bars {
        title: "What changed, and the tests that it brought back".into(),
        note,
        legend: None,
        bars,
    }
}

fn modules(listed: Vec<&Account>, all: &[Account]) -> Bars {
    let bar = |account: &&Account| {
        let (whole, part) =
            (time(&account.tests), time(account.tests.iter().filter(|it| it.runs())));
        Bar {
            name: account.name_among(all),
            part,
            whole,
            figure: format!("{} of {}", duration(part), duration(whole)),
            details: vec![account.said()],
            ..Bar::default()
        }
    };
    Bars {
        title: "Each module".into(),
        note: "The time in its tests that ran, against that in all of them.".into(),
        legend: Some(["Runs", "Saved"]),
        bars: listed.iter().filter(|_| all.len() > 1).map(bar).collect(),
    }
}

fn project(account: &Account, all: &[Account]) -> Project {
    let row = |test: &Item| TestRow {
        id: test.id.clone(),
        millis: Some(test.millis.into()).filter(|millis| *millis > 0.0),
        kept: test.runs(),
        reason: match (test.fate, &test.reason) {
            (Fate::Owed, reason) => {
                format!("put off and owed: {}", reason.as_deref().unwrap_or(""))
            }
            (_, Some(reason)) => reason.clone(),
            (Fate::Runs, None) => format!("the {} mode runs it", account.mode),
            (Fate::Skipped, None) if account.mode == "rest" => "the trim mode runs it".into(),
            (Fate::Skipped, None) => "passed on the same inputs".into(),
        },
        remark: (test.passed.iter().filter(|_| test.fate == Fate::Skipped))
            .map(|at| format!("Last passed at {at}."))
            .collect(),
        ..TestRow::default()
    };
    Project {
        name: account.name_among(all),
        suite: format!("the {} mode", account.mode),
        tests: account.tests.iter().map(row).collect(),
        wording: Wording {
            verdicts: if account.shadow {
                ["would run", "would be skipped"]
            } else {
                ["ran", "skipped"]
            },
            times: "Times are from each test's last run",
            advice: "A test's invocations share one row. To run a test in every build, list it in tsr.keep.".into(),
            meanings: Vec::new(),
        },
        ..Project::default()
    }
}
