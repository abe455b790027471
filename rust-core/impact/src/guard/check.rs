//! Compares today's code with the recorded code, and says which tests come back.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Code, Guard, Ignore};

/// A change that brings every test back, with the names of what changed.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Java {
        then: u32,
        now: u32,
    },
    Filters(Vec<String>),
    Dependencies(Vec<String>),
    Resources(Vec<String>),
    /// Classes of which coverage cannot tell who uses them.
    Untraced(Vec<String>),
    /// Classes whose annotations a framework may scan for.
    Annotations(Vec<String>),
}

#[derive(Debug, PartialEq)]
pub enum Tripped {
    Everything(Change),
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

fn surroundings(guard: &Guard, today: &Code, ignore: &Ignore) -> Option<Change> {
    if guard.java != today.java {
        return Some(Change::Java { then: guard.java, now: today.java });
    }
    let dependencies =
        differing(&guard.dependencies, &today.dependencies).filter(|id| !ignore.dependency(id));
    let watched = |path: &&String| !ignore.resource(path) && !guard.written.contains(*path);
    let resources = differing(&guard.resources, &today.resources).filter(watched);
    (any(differing(&guard.filters, &today.filters)).map(Change::Filters))
        .or_else(|| any(dependencies).map(Change::Dependencies))
        .or_else(|| any(resources).map(Change::Resources))
}

fn untraceable(guard: &Guard, today: &Code) -> Option<Change> {
    let untraced =
        guard.classes.iter().filter(|(name, then)| then.untraced && changed(guard, today, name));
    let annotated = today.classes.iter().filter(|(name, now)| {
        now.annotations.as_ref() != guard.classes.get(*name).and_then(|it| it.annotations.as_ref())
    });
    (any(untraced.map(|(name, _)| name)).map(Change::Untraced))
        .or_else(|| any(annotated.map(|(name, _)| name)).map(Change::Annotations))
}

/// The keys whose values differ. One that both maps have comes twice.
pub fn differing<'a, V: PartialEq>(
    a: &'a BTreeMap<String, V>,
    b: &'a BTreeMap<String, V>,
) -> impl Iterator<Item = &'a String> {
    a.keys().chain(b.keys()).filter(|key| a.get(*key) != b.get(*key))
}

fn any<'a>(names: impl Iterator<Item = &'a String>) -> Option<Vec<String>> {
    let sorted: BTreeSet<String> = names.cloned().collect();
    (!sorted.is_empty()).then(|| sorted.into_iter().collect())
}
