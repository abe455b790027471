//! Which tests a selection drops from today's code.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tsr_impact::guard::{self, Change, Tripped};
use tsr_impact::ids::top_level;
use tsr_suite::selection::{Guard, SelectionFile, TestVerdict};
use tsr_suite::suite::Code;
use tsr_suite::words::{counted, number, percent, some_of};

use super::Settings;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trim {
    pub tests: usize,
    pub dropped: Vec<String>,
    pub full_millis: f64,
    pub saved_millis: f64,
    pub back: Vec<Back>,
}

/// Why dropped tests run.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Back {
    All(Change),
    Changed { tests: usize, classes: BTreeSet<String> },
    Listed { tests: usize },
}

impl Trim {
    pub fn of(selection: &SelectionFile, guard: &Guard, today: &Code, settings: &Settings) -> Trim {
        // The measured saving is the true one; recorded times only say how it divides among classes.
        let (full_millis, selection_saves) = match selection.measured {
            Some(measured) => {
                (measured.full_millis, (measured.full_millis - measured.reduced_millis).max(0.0))
            }
            None => (guard.millis, guard.millis * selection.figures.rt / 100.0),
        };
        let mut trim = Trim { tests: selection.tests.len(), full_millis, ..Trim::default() };
        let (changed, back) = match guard::check(guard, today, &settings.ignore, settings.guard) {
            Tripped::Everything(change) => return Trim { back: vec![Back::All(change)], ..trim },
            Tripped::Classes { changed, back } => (changed, back),
        };

        let mut by_class: BTreeMap<&str, Vec<&TestVerdict>> = BTreeMap::new();
        for test in selection.tests.iter().filter(|test| test.dropped()) {
            by_class.entry(top_level(&test.id)).or_default().push(test);
        }
        let (mut for_changes, mut for_keep, mut dropped_millis) = (0, 0, 0.0);
        for (class, tests) in by_class {
            let Some(guarded) = guard.test_classes.get(class).filter(|_| !back.contains(class))
            else {
                for_changes += tests.len();
                continue;
            };
            let left = not_kept(&tests, settings);
            for_keep += tests.len() - left.len();
            dropped_millis += guarded.millis * left.len() as f64 / tests.len() as f64;
            trim.dropped.extend(left);
        }
        let droppable_millis = guard.test_classes.values().map(|tests| tests.millis).sum();
        trim.saved_millis = selection_saves * percent(dropped_millis, droppable_millis) / 100.0;

        if !changed.is_empty() {
            trim.back.push(Back::Changed { tests: for_changes, classes: changed });
        }
        if for_keep > 0 {
            trim.back.push(Back::Listed { tests: for_keep });
        }
        trim
    }

    /// Such as `431 of 1,193 tests, about 58% less time (19 back for 1 changed class: p.A)`.
    pub fn describe(&self) -> String {
        let remarks = self.back.iter().map(said).collect::<Vec<_>>().join("; ");
        let all = counted(self.tests, "test");
        let whole = if self.tests == 1 { "the only test".into() } else { format!("all {all}") };
        let kept = number(self.tests - self.dropped.len());
        let saving = percent(self.saved_millis, self.full_millis);
        match (self.dropped.is_empty(), remarks.is_empty()) {
            (true, true) => format!("{whole}: the selection drops none"),
            (true, false) => format!("{whole}: {remarks}"),
            (false, true) => format!("{kept} of {all}, about {saving:.0}% less time"),
            (false, false) => format!("{kept} of {all}, about {saving:.0}% less time ({remarks})"),
        }
    }
}

/// Those of a class's dropped tests that `tsr.keep` leaves dropped.
fn not_kept(tests: &[&TestVerdict], settings: &Settings) -> Vec<String> {
    let (kept, left): (Vec<&TestVerdict>, Vec<_>) =
        tests.iter().partition(|test| settings.keep.matches(&test.id, &test.tags));
    if kept.iter().any(|test| test.tied) {
        Vec::new()
    } else {
        left.into_iter().map(|test| test.id.clone()).collect()
    }
}

fn said(back: &Back) -> String {
    use Change::*;
    match back {
        Back::Listed { tests } => format!("{} back for tsr.keep", number(*tests)),
        Back::Changed { tests, classes } => {
            let changed = counted(classes.len(), "changed class");
            format!("{} back for {changed}: {}", number(*tests), some_of(classes))
        }
        Back::All(Java { then, now }) => {
            format!("they run on Java {now}, and were recorded on Java {then}")
        }
        Back::All(Filters(names)) => format!("a test filter changed: {}", some_of(names)),
        Back::All(Dependencies(names)) => format!("a dependency changed: {}", some_of(names)),
        Back::All(Resources(names)) => format!("a resource changed: {}", some_of(names)),
        Back::All(Untraced(names)) => {
            format!("coverage cannot tell which tests use the changed {}", some_of(names))
        }
        Back::All(Annotations(names)) => {
            format!("a framework may scan for the new or changed annotations of {}", some_of(names))
        }
    }
}
