//! A recorded suite, and what keeping a part of it saves and loses.

use std::mem;

use crate::Row;

/// A test method in a concrete class; all its invocations count as one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Test {
    pub id: String,
    /// Its own time, without set-up.
    pub millis: f64,
    pub covers: Row,
    pub kills: Row,
    /// Kept whatever the strategy.
    pub pinned: bool,
    /// Indices into [`Suite::setup_millis`].
    pub setups: Vec<u32>,
    /// Tests that are kept whenever this one is. Tests that go together need each other in a ring.
    pub needs: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suite {
    /// Sorted by id, so that no result depends on the order of a file.
    pub tests: Vec<Test>,
    pub requirements: usize,
    /// `None` if no mutants were run.
    pub mutants: Option<usize>,
    /// Each set-up is paid once, if any test that has it is kept.
    pub setup_millis: Vec<f64>,
    /// Paid by whichever test comes first, such as loading classes.
    pub shared_millis: f64,
}

/// Percentages: tests dropped, time saved, requirements lost and faults lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub rs: f64,
    pub rt: f64,
    pub rc: f64,
    /// `None` if the full suite kills no mutant.
    pub rf: Option<f64>,
}

impl Suite {
    /// The estimated time of the tests marked in `kept`.
    pub fn millis(&self, kept: &[bool]) -> f64 {
        let mut paid = vec![false; self.setup_millis.len()];
        let mut millis = if kept.contains(&true) { self.shared_millis } else { 0.0 };
        for test in self.marked(kept) {
            millis += test.millis;
            for &setup in &test.setups {
                if !mem::replace(&mut paid[setup as usize], true) {
                    millis += self.setup_millis[setup as usize];
                }
            }
        }
        millis
    }

    /// The estimated time of all tests.
    pub fn full_millis(&self) -> f64 {
        self.millis(&vec![true; self.tests.len()])
    }

    pub fn figures(&self, kept: &[bool]) -> Figures {
        self.totals(kept).against(self.totals(&vec![true; self.tests.len()]))
    }

    fn totals(&self, kept: &[bool]) -> Totals {
        let count = |row: fn(&Test) -> &Row| Row::union(self.marked(kept).map(row)).len() as f64;
        Totals {
            tests: self.marked(kept).count() as f64,
            millis: self.millis(kept),
            requirements: count(|test| &test.covers),
            faults: if self.mutants.is_some() { count(|test| &test.kills) } else { 0.0 },
        }
    }

    fn marked<'a>(&'a self, marks: &'a [bool]) -> impl Iterator<Item = &'a Test> {
        self.tests.iter().zip(marks).filter_map(|(test, &marked)| marked.then_some(test))
    }
}

/// What some tests cost, cover and kill together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub tests: f64,
    pub millis: f64,
    pub requirements: f64,
    pub faults: f64,
}

impl Totals {
    pub fn against(self, all: Totals) -> Figures {
        Figures {
            rs: percent_less(self.tests, all.tests),
            rt: percent_less(self.millis, all.millis),
            rc: percent_less(self.requirements, all.requirements),
            rf: (all.faults > 0.0).then(|| percent_less(self.faults, all.faults)),
        }
    }
}

/// By how many percent `part` is less than `whole`; 0 if the whole is nothing.
pub fn percent_less(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { 100.0 * (1.0 - part / whole) } else { 0.0 }
}
