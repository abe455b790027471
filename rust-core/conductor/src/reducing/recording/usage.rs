//! Which classes each test class ran, for the guard.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tsr_impact::ids::top_level;
use tsr_suite::suite::{Code, Usage};

use super::coverage::in_initialiser;
use super::observed::{Hits, Observed};
use crate::reducing::scan::{Scan, ScannedClass};

type Classes<'a> = BTreeSet<&'a str>;

/// The top-level classes in some hits.
#[derive(Default)]
struct Ran<'a> {
    any_code: Classes<'a>,
    methods: Classes<'a>,
    initialisers: Vec<&'a ScannedClass>,
}

pub fn of(observed: &Observed, scan: &Scan, code: Code) -> Usage {
    let by_name: HashMap<&str, &ScannedClass> =
        scan.classes().map(|(_, class)| (class.name.as_str(), class)).collect();
    let scanned: Vec<_> =
        observed.classes.iter().map(|class| by_name.get(class.name.as_str()).copied()).collect();
    // What a static initialiser calls runs in one test, but matters to every user of its class.
    let mut initialised_by: BTreeMap<&str, Classes> = BTreeMap::new();
    let mut look_at = |hits: &Hits| {
        let ran = ran(hits, &scanned);
        for class in &ran.initialisers {
            let helpers = class
                .calls
                .iter()
                .map(|callee| top_level(callee))
                .filter(|callee| ran.methods.contains(callee));
            initialised_by.entry(top_level(&class.name)).or_default().extend(helpers);
        }
        ran
    };

    let test_classes = scan.test_classes();
    let mut touched: BTreeMap<&str, Classes> =
        test_classes.iter().map(|class| (*class, Classes::new())).collect();
    let mut seen_in_tests = Classes::new();
    for (id, test) in &observed.tests {
        let ran = look_at(&test.hits);
        touched
            .entry(top_level(id))
            .or_default()
            .extend(&ran.any_code | &look_at(&test.preparation).any_code);
        seen_in_tests.extend(ran.methods);
    }
    for (class, setup) in &observed.setups {
        touched.entry(top_level(class)).or_default().extend(look_at(&setup.hits).any_code);
    }
    // What runs during discovery, such as the maker of parameters, may feed any test.
    let mut seen_in_tests = &seen_in_tests - &look_at(&observed.outside).methods;
    seen_in_tests.extend(touched.keys());

    let with_initialisers = |(class, ran): (&&str, &Classes)| {
        let read = ran
            .iter()
            .chain([class])
            .filter_map(|name| code.classes.get(*name))
            .flat_map(|state| &state.uses);
        let used = ran
            .iter()
            .copied()
            .chain(read.map(String::as_str))
            .filter(|name| !test_classes.contains(name));
        let helpers = used.filter_map(|name| initialised_by.get(name)).flatten();
        (class.to_string(), owned(ran.iter().chain(helpers).copied()))
    };
    let ran_at_all = observed.classes.iter().map(|class| &class.name);
    Usage {
        touched: touched.iter().map(with_initialisers).collect(),
        seen_in_tests: owned(seen_in_tests),
        loaded: owned(observed.loaded.iter().chain(ran_at_all).map(|name| top_level(name))),
        odd_names: observed.tests.values().any(|test| test.odd_name),
        code,
        ..Usage::default()
    }
}

fn ran<'a>(hits: &Hits, scanned: &[Option<&'a ScannedClass>]) -> Ran<'a> {
    let initialises = |class: &ScannedClass, probe| {
        class.coverage.as_ref().is_some_and(|covered| in_initialiser(covered, probe))
    };
    let mut kinds: Vec<(u32, bool)> = hits
        .iter()
        .filter_map(|(class, probe)| Some((class, initialises(scanned[class as usize]?, probe))))
        .collect();
    kinds.dedup();
    let mut ran = Ran::default();
    for (class, initialiser) in
        kinds.into_iter().filter_map(|(class, kind)| Some((scanned[class as usize]?, kind)))
    {
        ran.any_code.insert(top_level(&class.name));
        if initialiser {
            ran.initialisers.push(class);
        } else {
            ran.methods.insert(top_level(&class.name));
        }
    }
    ran
}

fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    names.into_iter().collect::<Classes>().into_iter().map(str::to_owned).collect()
}
