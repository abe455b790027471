//! The page of what brought back the most time over the last builds, each with its remedy.

use tsr_base::words::{counted, duration, percent, some_of};
use tsr_pages::{Answer, Bar, Bars, Page, Tile, Tone};

use super::names::{self, short};
use crate::account::causes::{Category, Cause};
use crate::account::costs::{Cost, Costs};

const COSTS_SHOWN: usize = 15;
const CATEGORIES: [(Category, &str, &str); 3] = [
    (Category::Code, "Methods and classes", "Edits of these brought back the tests that use them."),
    (Category::Input, "Other inputs", "Files, dependencies, settings and the platform."),
    (Category::Always, "Tests that always run", "These run though nothing has changed."),
];

pub fn page(costs: &Costs) -> Page {
    let of = |category| costs.each.iter().filter(move |cost| cost.cause.category() == category);
    let total: f64 = costs.each.iter().map(|cost| cost.millis).sum();
    let tile = |(category, label, _)| {
        let millis = of(category).fold(0.0, |sum, cost| sum + cost.millis);
        let percent = Some(percent(millis, total));
        Tile { label, percent, detail: duration(millis), tone: Tone::Plain }
    };
    let mut answer = Answer {
        headline: "Nothing has brought a test back yet".into(),
        summary:
            "This page fills as builds run tests for a change. New and edited tests don't count."
                .into(),
        links: vec![("The last run".into(), names::RUN.into())],
        ..Answer::default()
    };
    if let Some(worst) = costs.each.first() {
        answer.headline = format!("Most costly: {}", Cause::heading(&worst.reason));
        answer.summary = format!(
            "Over {} that brought tests back, those took {}. New and edited tests don't count.",
            counted(costs.builds, unit(costs)),
            duration(total)
        );
        answer.tiles = CATEGORIES.map(tile).into();
    }
    Page { title: "What costs you most".into(), answer, charts: charts(costs), ..Page::default() }
}

pub fn charts(costs: &Costs) -> Vec<Bars> {
    let chart = |(category, title, note): (Category, &str, &str)| {
        let own = costs.each.iter().filter(|cost| cost.cause.category() == category);
        let bars = own.take(COSTS_SHOWN).map(|cost| bar(cost, unit(costs))).collect();
        Bars { title: title.into(), note: note.into(), legend: None, bars }
    };
    CATEGORIES.into_iter().map(chart).filter(|chart| !chart.bars.is_empty()).collect()
}

fn unit(costs: &Costs) -> &'static str {
    if costs.modules > 1 { "module build" } else { "build" }
}

fn bar(cost: &Cost, unit: &str) -> Bar {
    let slowest = some_of(cost.slowest.iter().map(|id| short(id)));
    let (runs, builds) = (counted(cost.tests, "test run"), counted(cost.builds, unit));
    Bar {
        name: Cause::heading(&cost.reason),
        part: cost.millis,
        whole: cost.millis,
        figure: duration(cost.millis),
        details: vec![
            format!("{runs} in {builds}. Slowest: {slowest}"),
            format!("Remedy: {}", cost.cause.remedy()),
        ],
        ..Bar::default()
    }
}
