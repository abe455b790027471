//! The page of what brought back the most time over the last builds, each with its remedy.

use tsr_base::words::{counted, duration, percent, some_of};

use crate::html::{self, Answer, Bar, Bars, Page, Tile, Tone};
use crate::{RUN_FILE, short};

const COSTS_SHOWN: usize = 15;
const CATEGORIES: [(Category, &str, &str); 3] = [
    (
        Category::Code,
        "Code and shared state",
        "Edits bring back the tests that use the code, and those that share state with them.",
    ),
    (Category::Input, "Other inputs", "Files, dependencies, settings and the platform."),
    (Category::Always, "Tests that always run", "These run though nothing has changed."),
];

#[derive(Default)]
pub struct Costs {
    /// Each module counts its own, so one build of several modules is several here.
    pub builds: usize,
    pub modules: usize,
    /// The largest first.
    pub each: Vec<Cost>,
}

/// The tests that ran for one reason.
pub struct Cost {
    pub heading: String,
    pub category: Category,
    pub remedy: &'static str,
    pub builds: usize,
    pub tests: usize,
    pub millis: f64,
    pub slowest: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Category {
    Code,
    Input,
    Always,
}

pub fn page(project: String, costs: &Costs) -> String {
    let total: f64 = costs.each.iter().map(|cost| cost.millis).sum();
    let tile = |(category, label, _)| {
        let millis = costs.of(category).fold(0.0, |sum, cost| sum + cost.millis);
        let percent = Some(percent(millis, total));
        Tile { label, percent, detail: duration(millis), tone: Tone::Plain }
    };
    let mut answer = Answer {
        headline: "Nothing has brought a test back yet".into(),
        summary:
            "This page fills as builds run tests for a change. New and edited tests don't count."
                .into(),
        links: vec![("The last run".into(), RUN_FILE.into())],
        ..Answer::default()
    };
    if let Some(worst) = costs.each.first() {
        answer.headline = format!("Most costly: {}", worst.heading);
        answer.summary = format!(
            "Over {} that brought tests back, those took {}. New and edited tests don't count.",
            counted(costs.builds, costs.unit()),
            duration(total)
        );
        answer.tiles = CATEGORIES.map(tile).into();
    }
    let (title, charts) = ("What costs you most", costs.charts());
    html::render(&Page { title, project, answer, charts, ..Page::default() })
}

impl Costs {
    pub(crate) fn charts(&self) -> Vec<Bars> {
        let chart = |(category, title, note): (Category, &str, &str)| {
            let bars = self.of(category).take(COSTS_SHOWN).map(|it| it.bar(self.unit())).collect();
            Bars { title: title.into(), note: note.into(), legend: &[], bars }
        };
        CATEGORIES.into_iter().map(chart).filter(|chart| !chart.bars.is_empty()).collect()
    }

    fn of(&self, category: Category) -> impl Iterator<Item = &Cost> {
        self.each.iter().filter(move |cost| cost.category == category)
    }

    fn unit(&self) -> &'static str {
        if self.modules > 1 { "module build" } else { "build" }
    }
}

impl Cost {
    fn bar(&self, unit: &str) -> Bar {
        let slowest = some_of(self.slowest.iter().map(|id| short(id)));
        let (runs, builds) = (counted(self.tests, "test run"), counted(self.builds, unit));
        Bar {
            name: self.heading.clone(),
            parts: vec![self.millis],
            figure: duration(self.millis),
            details: vec![
                format!("{runs} in {builds}. Slowest: {slowest}"),
                format!("Remedy: {}", self.remedy),
            ],
            ..Bar::default()
        }
    }
}
