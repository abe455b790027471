//! Guesses which dropped tests a kept test relies on.
//!
//! The first guess is narrow, since most such state lives in the test's own class. If that finds
//! nothing or did not help, the guess widens to every dropped test that runs the same classes.

use std::collections::{BTreeMap, BTreeSet};

use tsr_impact::ids::top_level;
use tsr_suite::selection::SelectionFile;
use tsr_suite::suite::{Pin, SuiteFile};

use super::findings::class_at;
use crate::protocol::task::Findings;

/// Keeps the suspects, and returns their ids.
pub fn repair(
    file: &SuiteFile,
    selection: &mut SelectionFile,
    findings: &Findings,
    wide: bool,
) -> Vec<String> {
    let suspects = Suspects {
        file,
        dropped: (0..file.tests.len()).filter(|&test| selection.tests[test].dropped()).collect(),
    };
    let mut reasons = BTreeMap::new();
    let mut blame = |tests: Vec<usize>, reason: Pin| {
        reasons.extend(tests.into_iter().map(|test| (test, reason.clone())))
    };
    let guess = |narrow: Vec<usize>, widened: &dyn Fn() -> Vec<usize>| {
        if wide || narrow.is_empty() { [narrow, widened()].concat() } else { narrow }
    };
    for &(test, millis) in &findings.slower {
        blame(suspects.warming_up(test, millis), Pin::WarmsUp);
    }
    for &probe in &findings.missed {
        blame(guess(suspects.near(probe), &|| suspects.running_class_of(probe)), Pin::Covers);
    }
    for &test in &findings.failed {
        let guessed = guess(suspects.classmates(test), &|| suspects.sharing_classes(test));
        blame(guessed, Pin::PreventsFailure);
    }
    while let Some(tied) = suspects.dropped.iter().find(|test| {
        !reasons.contains_key(*test) && reasons.keys().any(|&back| suspects.needs(back, **test))
    }) {
        reasons.insert(*tied, Pin::Needed);
    }
    reasons.iter().for_each(|(&test, reason)| selection.tests[test].pin(reason.clone()));
    reasons.keys().map(|&test| file.tests[test].id.clone()).collect()
}

struct Suspects<'a> {
    file: &'a SuiteFile,
    dropped: Vec<usize>,
}

impl Suspects<'_> {
    fn classmates(&self, test: usize) -> Vec<usize> {
        self.those(|other| self.class(other) == self.class(test))
    }

    fn sharing_classes(&self, test: usize) -> Vec<usize> {
        let Some(recording) = &self.file.recording else { return Vec::new() };
        let used = |class: &str| -> BTreeSet<&String> {
            let Some((class, touched)) = recording.touched.get_key_value(class) else {
                return BTreeSet::new();
            };
            touched.iter().chain([class]).collect()
        };
        let own = used(self.class(test));
        let classes: BTreeSet<&str> = self.dropped.iter().map(|&other| self.class(other)).collect();
        let sharing: BTreeSet<&str> =
            classes.into_iter().filter(|class| !used(class).is_disjoint(&own)).collect();
        self.those(|other| sharing.contains(self.class(other)))
    }

    /// The classmates of the tests that hit `probe`, and the fastest dropped test that hit it too.
    fn near(&self, probe: u32) -> Vec<usize> {
        let hit = |test: &usize| self.file.tests[*test].covers.contains(probe);
        let owners = (0..self.file.tests.len())
            .filter(|test| hit(test) && self.dropped.binary_search(test).is_err());
        let classes: BTreeSet<&str> = owners.map(|test| self.class(test)).collect();
        let hitting = self.dropped.iter().copied().filter(hit);
        let fastest = hitting.min_by(|&a, &b| self.millis(a).total_cmp(&self.millis(b)));
        self.those(|other| classes.contains(self.class(other)) || Some(other) == fastest)
    }

    fn running_class_of(&self, probe: u32) -> Vec<usize> {
        let Some((first, class)) = class_at(self.file, probe) else { return Vec::new() };
        let probes = first..first + class.probes.len() as u32;
        self.those(|other| {
            probes.clone().any(|probe| self.file.tests[other].covers.contains(probe))
        })
    }

    /// What paid for the warm-up that now costs `test` another `millis`, if keeping it costs no more:
    /// its classmates, or else a test that took about that long: a classmate, or the most similar.
    fn warming_up(&self, test: usize, millis: f64) -> Vec<usize> {
        let classmates = self.classmates(test);
        if !classmates.is_empty()
            && classmates.iter().map(|&other| self.millis(other)).sum::<f64>() <= millis
        {
            return classmates;
        }
        let covers = &self.file.tests[test].covers;
        let shared = |other: usize| {
            self.file.tests[other].covers.iter().filter(|&probe| covers.contains(probe)).count()
        };
        let payers = self.those(|other| {
            (millis / 2.0..=millis * 1.25).contains(&self.millis(other)) && shared(other) > 0
        });
        let likelihood = |other: &usize| (classmates.contains(other), shared(*other));
        payers.into_iter().max_by_key(likelihood).into_iter().collect()
    }

    fn needs(&self, test: usize, other: usize) -> bool {
        let (test, other) = (&self.file.tests[test], &self.file.tests[other]);
        test.group.is_some() && test.group == other.group || test.needs.contains(&other.id)
    }

    fn those(&self, suspect: impl Fn(usize) -> bool) -> Vec<usize> {
        self.dropped.iter().copied().filter(|&test| suspect(test)).collect()
    }

    fn class(&self, test: usize) -> &str {
        top_level(&self.file.tests[test].id)
    }

    fn millis(&self, test: usize) -> f64 {
        self.file.tests[test].millis.unwrap_or(0.0)
    }
}
