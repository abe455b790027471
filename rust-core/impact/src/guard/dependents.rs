//! Works out, when a selection is made, which classes each trimmed test class depends on.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tsr_reduce::Suite;

use super::{ClassState, Guard, GuardedClass, GuardedTests, Usage};
use crate::ids::top_level;

pub fn guard_for(recording: &Usage, suite: &Suite, kept: &[bool]) -> Guard {
    let code = &recording.code;
    let guarded = |(name, state): (&String, &ClassState)| {
        let untraced = state.probeless
            || recording.loaded.contains(name) && !recording.seen_in_tests.contains(name);
        let (fingerprint, annotations) = (state.fingerprint.clone(), state.annotations.clone());
        (name.clone(), GuardedClass { fingerprint, annotations, untraced })
    };
    Guard {
        millis: suite.full_millis().round(),
        java: code.java,
        filters: code.filters.clone(),
        dependencies: code.dependencies.clone(),
        resources: code.resources.clone(),
        written: recording.written.clone(),
        classes: code.classes.iter().map(guarded).collect(),
        test_classes: test_classes(recording, suite, kept),
    }
}

fn test_classes(recording: &Usage, suite: &Suite, kept: &[bool]) -> BTreeMap<String, GuardedTests> {
    let classes = &recording.code.classes;
    let position: HashMap<&str, usize> =
        classes.keys().enumerate().map(|(at, name)| (name.as_str(), at)).collect();
    let class_of = |test: usize| top_level(&suite.tests[test].id);
    let mut dropped: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for test in (0..kept.len()).filter(|&test| !kept[test]) {
        dropped.entry(class_of(test)).or_default().push(test);
    }
    let paid: BTreeSet<u32> = suite
        .tests
        .iter()
        .zip(kept)
        .filter(|(_, kept)| **kept)
        .flat_map(|(test, _)| test.setups.iter().copied())
        .collect();
    let stand_ins = tsr_reduce::stand_ins(suite, kept);

    let guarded = |class: &str, tests: &[usize]| {
        let touched = recording.touched.get(class).into_iter().flatten().map(String::as_str);
        let with_uses = touched.chain([class]).flat_map(|name| {
            classes
                .get(name)
                .into_iter()
                .flat_map(|state| state.uses.iter().map(String::as_str))
                .chain([name])
        });
        // A stand-in may be inherited, so the test classes that its class uses count too.
        let stand_in_classes: BTreeSet<&str> = tests
            .iter()
            .flat_map(|&test| &stand_ins[test])
            .map(|&stand_in| class_of(stand_in as usize))
            .collect();
        let inherited = stand_in_classes
            .iter()
            .filter_map(|name| classes.get(*name))
            .flat_map(|state| &state.uses);
        let inherited =
            inherited.map(String::as_str).filter(|name| recording.touched.contains_key(*name));
        let depends_on: BTreeSet<usize> =
            (with_uses.chain(stand_in_classes.iter().copied()).chain(inherited))
                .filter_map(|name| position.get(name).copied())
                .collect();

        let setups: BTreeSet<u32> =
            tests.iter().flat_map(|&test| suite.tests[test].setups.iter().copied()).collect();
        let millis = tests.iter().map(|&test| suite.tests[test].millis).sum::<f64>()
            + setups
                .difference(&paid)
                .map(|&setup| suite.setup_millis[setup as usize])
                .sum::<f64>();
        GuardedTests { millis: millis.ceil(), depends_on: depends_on.into_iter().collect() }
    };
    dropped.iter().map(|(class, tests)| (class.to_string(), guarded(class, tests))).collect()
}
