//! Measures a reduced suite against its original.
//!
//! Coverage is counted in probes whatever a strategy chose by, so that all losses compare.

use std::collections::{BTreeMap, HashMap};

use tsr_assess::Metrics;
use tsr_base::words;
use tsr_impact::ids;
use tsr_reduce::{Row, Strategy, Suite, percent_less};
use tsr_suite::suite::{self, SuiteFile};

use super::counters::{BRANCHES, Counters, LINES, METHODS};
use crate::model::{Faults, Figures, Reduced, Run, TestClass, Verdicts};

/// Stand-ins are sought and stored for each of some forty suites.
const MOST_TESTS_WITH_STAND_INS: usize = 5_000;

pub struct Meter<'a> {
    pub file: &'a SuiteFile,
    pub counters: Counters,
    pub faults: Option<Faults>,
    suite: Suite,
    covered: Row,
    millis: f64,
}

/// What a suite costs, and what it reaches in the original's numbering.
pub struct Reach {
    pub test_classes: BTreeMap<String, TestClass>,
    pub millis: f64,
    pub hit: Row,
    pub killed: Row,
}

impl<'a> Meter<'a> {
    pub fn new(file: &'a SuiteFile) -> Result<Self, suite::Error> {
        let suite = file.to_suite(None, &Strategy::default())?;
        Ok(Meter {
            file,
            counters: Counters::new(file),
            faults: Faults::of(file),
            covered: Row::union(suite.tests.iter().map(|test| &test.covers)),
            millis: suite.full_millis(),
            suite,
        })
    }

    pub fn reach(&self, kept: &[bool]) -> Reach {
        let tests = || self.suite.tests.iter().zip(kept).filter(|it| *it.1).map(|it| it.0);
        Reach {
            test_classes: test_classes(self.file, kept),
            millis: self.suite.millis(kept),
            hit: Row::union(tests().map(|test| &test.covers)),
            killed: Row::union(tests().map(|test| &test.kills)),
        }
    }

    pub fn subset(&self, kept: &[bool]) -> Reduced {
        self.measure(self.reach(kept))
    }

    /// As [`Self::subset`], with the reason of each test.
    pub fn explained(&self, kept: &[bool], reason: impl Fn(usize) -> String) -> Reduced {
        let (mut verdicts, mut numbers) = (Verdicts::default(), HashMap::new());
        for verdict in kept.iter().copied().zip((0..kept.len()).map(reason)) {
            verdicts.tests.push(*numbers.entry(verdict).or_insert_with_key(|verdict| {
                verdicts.kinds.push(verdict.clone());
                verdicts.kinds.len() - 1
            }));
        }
        if kept.len() <= MOST_TESTS_WITH_STAND_INS {
            verdicts.stand_ins = tsr_reduce::stand_ins(&self.suite, kept);
        }
        Reduced { verdicts: Some(verdicts), ..self.subset(kept) }
    }

    pub fn measure(&self, Reach { test_classes, millis, hit, killed }: Reach) -> Reduced {
        let classes = self.counters.count(&hit, &killed);
        let percent = |counters: &[usize]| {
            (!self.file.classes.is_empty()).then(|| self.counters.percent(&classes, counters))
        };
        let tests = test_classes.values().map(|class| class.tests).sum::<usize>() as f64;
        let bytes: u64 = test_classes.values().filter_map(|class| class.bytes).sum();
        let bare_coverage = words::percent(hit.len() as f64, self.file.requirements as f64);
        let metrics = Metrics([
            has_sizes(self.file).then_some(bytes as f64),
            Some(tests),
            percent(&[BRANCHES]),
            percent(&[BRANCHES, LINES, METHODS]).or(Some(bare_coverage)),
            self.faults.as_ref().map(|it| words::percent(killed.len() as f64, it.mutants as f64)),
            self.file.is_timed().then_some(millis),
        ]);

        let lost = self.faults.as_ref().map_or(Vec::new(), |faults| faults.lost(&killed));
        let still_covered = hit.iter().filter(|&probe| self.covered.contains(probe)).count();
        let less = |part: usize, whole: usize| percent_less(part as f64, whole as f64);
        let faults = self.faults.as_ref().map_or(0, |it| it.killed.len());
        let figures = Figures {
            rs: percent_less(tests, self.file.tests.len() as f64),
            rt: percent_less(millis, self.millis),
            rc: less(still_covered, self.covered.len()),
            rf: (faults > 0).then(|| less(faults - lost.len(), faults)),
        };
        Reduced { run: Run { metrics, figures }, verdicts: None, lost, classes, test_classes }
    }
}

pub fn has_sizes(file: &SuiteFile) -> bool {
    file.project.as_ref().is_some_and(|project| !project.test_source_bytes.is_empty())
        || file.tests.iter().any(|test| test.source_bytes.is_some())
}

/// The classes with a kept test. A class's size is its file's, less the dropped methods.
fn test_classes(file: &SuiteFile, kept: &[bool]) -> BTreeMap<String, TestClass> {
    let mut classes: HashMap<&str, (TestClass, u64)> = HashMap::new();
    for (test, &kept) in file.tests.iter().zip(kept) {
        let (class, dropped_bytes) = classes.entry(ids::top_level(&test.id)).or_default();
        if kept {
            class.tests += 1;
            class.millis = class.millis.into_iter().chain(test.millis).reduce(|a, b| a + b);
            class.bytes =
                class.bytes.into_iter().chain(test.source_bytes).reduce(u64::saturating_add);
        } else {
            *dropped_bytes = dropped_bytes.saturating_add(test.source_bytes.unwrap_or(0));
        }
    }
    let file_bytes = |name| file.project.as_ref()?.test_source_bytes.get(name);
    let in_use = classes.into_iter().filter(|(_, (class, _))| class.tests > 0);
    let sized = in_use.map(|(name, (class, dropped_bytes))| {
        let bytes = file_bytes(name).map(|all| all.saturating_sub(dropped_bytes)).or(class.bytes);
        (name.to_string(), TestClass { bytes, ..class })
    });
    sized.collect()
}
