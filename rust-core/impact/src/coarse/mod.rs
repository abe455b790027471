//! Reads the guard of a selection of version 1 as records, whose inputs are whole classes.

mod model;

use std::collections::{BTreeMap, BTreeSet};

pub use model::*;

use crate::ids::top_level;
use crate::input::{ABSENT, Input, Kind, hash_of};
use crate::ledger::{Compared, Draft, Ran, Record};

/// What a coarse input is a fingerprint of, as its `member` says.
pub const CLASS: &str = "class";
pub const RESOURCE: &str = "resource";
pub const DEPENDENCY: &str = "dependency";
pub const FILTER: &str = "filter";
pub const JAVA: &str = "java";
pub const ANNOTATIONS: &str = "annotations";

impl Guard {
    /// A record for each of the `dropped` tests, each given with whether it is tied to others.
    pub fn records<'a>(
        &self,
        dropped: impl Iterator<Item = (&'a str, bool)>,
        today: &Code,
    ) -> Compared {
        let mut draft = Draft::default();
        let common = draft.set_of(self.common(today));
        let classes: Vec<u32> = (self.classes.iter())
            .map(|(name, class)| draft.input(input(CLASS, name, Some(&class.fingerprint))))
            .collect();
        let mut by_class: BTreeMap<&str, Vec<(&str, bool)>> = BTreeMap::new();
        dropped.for_each(|test| by_class.entry(top_level(test.0)).or_default().push(test));
        for (class, tests) in by_class {
            let Some(guarded) = self.test_classes.get(class) else { continue };
            let own = draft.set(guarded.depends_on.iter().map(|&at| classes[at]).collect());
            let fact = Ran {
                millis: guarded.millis as f32 / tests.len() as f32,
                group: tests.iter().any(|(_, tied)| *tied).then(|| class.into()),
                ..Ran::default()
            };
            let record = |(id, _): (&str, _)| Record {
                name: id.into(),
                sets: vec![common, own],
                written: 0,
                fact: fact.clone(),
            };
            draft.page.tests.extend(tests.into_iter().map(record));
        }
        Compared::new(draft.page, |then| today.holds(then))
    }

    /// Whether it was made from this very code.
    pub fn describes(&self, code: &Code) -> bool {
        let then = self.classes.iter().map(|(name, class)| (name, &class.fingerprint));
        then.eq(code.classes.iter().map(|(name, class)| (name, &class.fingerprint)))
    }

    /// A test class whose positions cannot be right, as after a merge that took lines of two files.
    pub fn misnumbered(&self) -> Option<&str> {
        let names: Vec<&String> = self.classes.keys().collect();
        let misnumbered = |(class, tests): &(&String, &GuardedTests)| {
            tests.depends_on.iter().any(|&at| at >= names.len())
                || names.binary_search(class).is_ok_and(|own| !tests.depends_on.contains(&own))
        };
        self.test_classes.iter().find(misnumbered).map(|(class, _)| class.as_str())
    }

    /// The inputs of every test. What is new today counts as having been absent.
    fn common(&self, today: &Code) -> Vec<Input> {
        let mut inputs = vec![input(JAVA, "", Some(&self.java.to_string()))];
        for (what, then, now) in [
            (FILTER, &self.filters, &today.filters),
            (DEPENDENCY, &self.dependencies, &today.dependencies),
            (RESOURCE, &self.resources, &today.resources),
        ] {
            let names: BTreeSet<&String> = then.keys().chain(now.keys()).collect();
            let is_input = |name: &&String| what != RESOURCE || !self.written.contains(*name);
            inputs.extend(
                names.into_iter().filter(is_input).map(|name| input(what, name, then.get(name))),
            );
        }
        let untraced = self.classes.iter().filter(|(_, class)| class.untraced);
        inputs.extend(untraced.map(|(name, class)| input(CLASS, name, Some(&class.fingerprint))));
        let annotations =
            |name| self.classes.get(name).and_then(|class| class.annotations.as_ref());
        inputs.extend(today.classes.keys().map(|name| input(ANNOTATIONS, name, annotations(name))));
        inputs
    }
}

impl Code {
    fn holds(&self, then: &Input) -> bool {
        let (name, java) = (&then.name, self.java.to_string());
        let now = match then.member.as_str() {
            JAVA => Some(&java),
            FILTER => self.filters.get(name),
            DEPENDENCY => self.dependencies.get(name),
            RESOURCE => self.resources.get(name),
            CLASS => self.classes.get(name).map(|class| &class.fingerprint),
            _ => self.classes.get(name).and_then(|class| class.annotations.as_ref()),
        };
        hash(now) == then.hash
    }
}

fn input(what: &str, name: &str, fingerprint: Option<&String>) -> Input {
    Input::new(Kind::Coarse, name, hash(fingerprint)).with_member(what)
}

fn hash(fingerprint: Option<&String>) -> u64 {
    fingerprint.map_or(ABSENT, |fingerprint| hash_of([fingerprint]))
}
