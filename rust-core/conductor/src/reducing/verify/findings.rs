//! How a reduced run differs from the recording.

use std::collections::{BTreeSet, HashMap};

use tsr_base::words::{counted, some_of};
use tsr_suite::selection::{Measured, SelectionFile};
use tsr_suite::suite::{CoveredClass, Pin, SuiteFile, SuiteTest};

use crate::protocol::task::Findings;
use crate::reducing::recording::unowned;
use crate::{Observed, Recorded};

/// A test is much slower if it passes both of these; less may be a busy machine.
const SLOWER_TIMES: f64 = 5.0;
const SLOWER_MILLIS: f64 = 1000.0;

impl Findings {
    pub fn of(
        file: &SuiteFile,
        selection: &SelectionFile,
        observed: &Observed,
        again: &Recorded,
    ) -> Findings {
        let now = by_id(&again.file);
        let mut wanted = vec![false; file.requirements as usize];
        let mut findings = Findings::default();
        for (index, test) in
            file.tests.iter().enumerate().filter(|(index, _)| !selection.tests[*index].dropped())
        {
            test.covers.iter().for_each(|probe| wanted[probe as usize] = true);
            let known_to_fail =
                test.failed() || selection.tests[index].pinned().is_some_and(Pin::is_failure);
            if fails(test, observed) && !known_to_fail {
                findings.failed.push(index);
            }
            let before = test.millis.unwrap_or(0.0);
            let after = now.get(test.id.as_str()).and_then(|test| test.millis).unwrap_or(0.0);
            if after > before * SLOWER_TIMES && after - before > SLOWER_MILLIS {
                findings.slower.push((index, after - before));
            }
        }
        if !selection.strategy().may_lose_coverage() {
            unowned::of(file).into_iter().for_each(|probe| wanted[probe as usize] = true);
        }
        for probe in
            again.file.tests.iter().flat_map(|test| test.covers.iter()).chain(again.unowned.iter())
        {
            wanted[probe as usize] = false;
        }
        findings.missed =
            (0..wanted.len() as u32).filter(|&probe| wanted[probe as usize]).collect();
        findings
    }

    pub fn is_unsafe(&self) -> bool {
        !self.failed.is_empty() || !self.missed.is_empty()
    }

    /// Whether every test that was much slower in an earlier round still is.
    pub fn is_as_slow_as(&self, earlier: &Findings) -> bool {
        earlier.slower.iter().all(|(test, _)| self.slower.iter().any(|(still, _)| still == test))
    }

    /// Removes and returns the tests that fail, and the probes that vary, in a second full run too.
    pub fn take_chance(
        &mut self,
        file: &SuiteFile,
        selection: &SelectionFile,
        observed: &Observed,
        again: &Recorded,
    ) -> (Vec<usize>, Vec<u32>) {
        let now = by_id(&again.file);
        let varies = |probe: u32| {
            let mut kept =
                file.tests.iter().zip(&selection.tests).filter(|(_, verdict)| !verdict.dropped());
            let hit_now = |test: &SuiteTest| {
                now.get(test.id.as_str()).is_some_and(|test| test.covers.contains(probe))
            };
            let hit_at_all = again.unowned.contains(probe)
                || again.file.tests.iter().any(|test| test.covers.contains(probe));
            !hit_at_all || kept.any(|(test, _)| test.covers.contains(probe) != hit_now(test))
        };
        let flaky =
            self.failed.extract_if(.., |test| fails(&file.tests[*test], observed)).collect();
        (flaky, self.missed.extract_if(.., |probe| varies(*probe)).collect())
    }

    /// Removes and returns the missed probes that an earlier round, with fewer tests, did not miss.
    pub fn take_hit_in(&mut self, earlier: &Findings) -> Vec<u32> {
        self.missed.extract_if(.., |probe| earlier.missed.binary_search(probe).is_err()).collect()
    }

    pub fn describe(&self, file: &SuiteFile) -> String {
        let id = |test: usize| &file.tests[test].id;
        let mut parts = Vec::new();
        if !self.failed.is_empty() {
            let ids = some_of(self.failed.iter().map(|&test| id(test)));
            parts.push(format!("{} failed ({ids})", counted(self.failed.len(), "kept test")));
        }
        if !self.missed.is_empty() {
            let probes = counted(self.missed.len(), "probe");
            parts.push(format!("the kept tests missed {probes} ({})", places(file, &self.missed)));
        }
        if !self.slower.is_empty() {
            let ids = some_of(self.slower.iter().map(|&(test, _)| id(test)));
            let tests = counted(self.slower.len(), "kept test");
            parts.push(format!("{tests} became much slower ({ids})"));
        }
        parts.join(" and ")
    }
}

/// How far a saving from these two runs may be off: the root of the summed squares of what each test
/// differs by between them, but no less than any two runs of one build do.
pub fn noise(file: &SuiteFile, again: &SuiteFile, wall_millis: f64) -> f64 {
    let now = by_id(again);
    let difference = |test: &SuiteTest| Some(now.get(test.id.as_str())?.millis? - test.millis?);
    file.tests
        .iter()
        .filter_map(difference)
        .fold(0.0, f64::hypot)
        .max(Measured::LEAST_NOISE * wall_millis)
}

/// A test that passed when recorded and now does not even run is as bad as one that fails.
fn fails(test: &SuiteTest, observed: &Observed) -> bool {
    let passes = observed.tests.get(&test.id).is_some_and(|test| test.passed);
    observed.failed(&test.id) || test.pinned.is_none() && !passes
}

/// The class of a requirement, with the number of that class's first one.
pub fn class_at(file: &SuiteFile, probe: u32) -> Option<(u32, &CoveredClass)> {
    let mut next = 0;
    file.classes.iter().find_map(|class| {
        let first = next;
        next += class.probes.len() as u32;
        (probe < next).then_some((first, class))
    })
}

/// Such as `p.Cache:12, p.Cache:30`.
pub fn places(file: &SuiteFile, probes: &[u32]) -> String {
    let place = |&probe: &u32| {
        let (first, class) = class_at(file, probe)?;
        let line = class.probes[(probe - first) as usize].lines.last();
        Some(line.map_or_else(|| class.name.clone(), |line| format!("{}:{line}", class.name)))
    };
    some_of(probes.iter().filter_map(place).collect::<BTreeSet<_>>())
}

fn by_id(file: &SuiteFile) -> HashMap<&str, &SuiteTest> {
    file.tests.iter().map(|test| (test.id.as_str(), test)).collect()
}
