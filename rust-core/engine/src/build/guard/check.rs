//! Compares today's code with the recorded code, and says which tests come back.

use std::collections::{BTreeMap, BTreeSet};

use crate::build::patterns::Ignore;
use crate::selection::Guard;
use crate::suite::Code;
use crate::words::some_of;

#[derive(Debug, PartialEq)]
pub enum Tripped {
    /// Every test runs, for this reason.
    Everything(String),
    Classes {
        /// The changed classes that bring tests back.
        changed: BTreeSet<String>,
        /// The test classes that run whole.
        back: BTreeSet<String>,
    },
}

/// With the guard `on`, applies all its rules. Off, it still runs test classes that changed.
pub fn check(guard: &Guard, today: &Code, ignore: &Ignore, on: bool) -> Tripped {
    if on
        && let Some(reason) =
            surroundings(guard, today, ignore).or_else(|| untraceable(guard, today))
    {
        return Tripped::Everything(reason);
    }
    let differs: Vec<Option<&String>> =
        guard.classes.keys().map(|name| changed(guard, today, name).then_some(name)).collect();
    let (mut changed, mut back) = (BTreeSet::new(), BTreeSet::new());
    for (class, tests) in &guard.test_classes {
        for cause in tests
            .depends_on
            .iter()
            .filter_map(|&at| differs[at])
            .filter(|cause| on || *cause == class)
        {
            changed.insert(cause);
            back.insert(class);
        }
    }
    Tripped::Classes {
        changed: changed.into_iter().cloned().collect(),
        back: back.into_iter().cloned().collect(),
    }
}

/// Whether `guard` was made from this very code.
pub fn describes(guard: &Guard, code: &Code, ignore: &Ignore) -> bool {
    guard.classes.len() == code.classes.len()
        && !guard.classes.keys().any(|name| changed(guard, code, name))
        && surroundings(guard, code, ignore).is_none()
}

fn changed(guard: &Guard, today: &Code, class: &str) -> bool {
    guard.classes.get(class).map(|then| &then.fingerprint)
        != today.classes.get(class).map(|now| &now.fingerprint)
}

fn surroundings(guard: &Guard, today: &Code, ignore: &Ignore) -> Option<String> {
    if guard.java != today.java {
        return Some(format!(
            "they run on Java {}, and were recorded on Java {}",
            today.java, guard.java
        ));
    }
    let name = |what: &str, names: Vec<&String>| {
        (!names.is_empty()).then(|| format!("{what} changed: {}", some_of(names)))
    };
    name("a test filter", differing(&guard.filters, &today.filters, |_| false))
        .or_else(|| {
            name(
                "a dependency",
                differing(&guard.dependencies, &today.dependencies, |id| ignore.dependency(id)),
            )
        })
        .or_else(|| {
            let ignored = |path: &str| ignore.resource(path) || guard.written.contains(path);
            name("a resource", differing(&guard.resources, &today.resources, ignored))
        })
}

fn untraceable(guard: &Guard, today: &Code) -> Option<String> {
    let untraced: Vec<_> = guard
        .classes
        .iter()
        .filter(|(name, then)| then.untraced && changed(guard, today, name))
        .map(|(name, _)| name)
        .collect();
    if !untraced.is_empty() {
        return Some(format!(
            "coverage cannot tell which tests use the changed {}",
            some_of(untraced)
        ));
    }
    let annotated: Vec<_> = (today.classes.iter())
        .filter(|(name, now)| {
            now.annotations.as_ref()
                != guard.classes.get(*name).and_then(|then| then.annotations.as_ref())
        })
        .map(|(name, _)| name)
        .collect();
    (!annotated.is_empty()).then(|| {
        format!("a framework may scan for the new or changed annotations of {}", some_of(annotated))
    })
}

fn differing<'a>(
    then: &'a BTreeMap<String, String>,
    now: &'a BTreeMap<String, String>,
    ignored: impl Fn(&str) -> bool,
) -> Vec<&'a String> {
    let keys: BTreeSet<&String> = then.keys().chain(now.keys()).collect();
    keys.into_iter().filter(|key| then.get(*key) != now.get(*key) && !ignored(key)).collect()
}
