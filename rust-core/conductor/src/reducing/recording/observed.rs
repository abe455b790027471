//! The events of all test JVMs, added up per test and per class.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use tsr_impact::ids;
use tsr_impact::ties::Facts;

use super::events::{self, Event, Kind, Outcome, RecordingError};

#[derive(Default)]
pub struct Observed {
    pub classes: Vec<LoadedClass>,
    pub tests: BTreeMap<String, ObservedTest>,
    /// By the test class that they serve.
    pub setups: BTreeMap<String, ObservedSetup>,
    pub contexts: BTreeMap<String, Context>,
    /// What ran outside every test and its set-up.
    pub outside: Hits,
    pub loaded: BTreeSet<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LoadedClass {
    pub name: String,
    pub id: String,
}

#[derive(Default)]
pub struct ObservedTest {
    pub effort: Effort,
    pub hits: Hits,
    /// What ran while its instance and its arguments were made.
    pub preparation: Hits,
    pub passed: bool,
    failed: bool,
    /// Whether some invocation was skipped or aborted.
    pub incomplete: bool,
    pub overlapped: bool,
    pub unaddressable: Option<String>,
    pub odd_name: bool,
    pub tags: BTreeSet<String>,
    /// The tests and classes that it must run with.
    pub ties: BTreeSet<String>,
    pub needs: BTreeSet<String>,
}

#[derive(Default)]
pub struct ObservedSetup {
    pub effort: Effort,
    pub hits: Hits,
    failed: bool,
}

#[derive(Default)]
pub struct Context {
    pub millis: f64,
    pub users: BTreeSet<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub millis: f64,
    /// The classes that were loaded meanwhile.
    pub loads: f64,
}

/// Pairs of an index into [`Observed::classes`] and a probe. They may repeat.
#[derive(Default)]
pub struct Hits(Vec<(u32, u32)>);

impl Observed {
    pub fn read(folder: &Path) -> Result<Observed, RecordingError> {
        let mut observed = Observed::default();
        let mut known: HashMap<LoadedClass, u32> = HashMap::new();
        // Each JVM numbers classes in its own order.
        let mut numbers: Vec<u32> = Vec::new();
        events::read(folder, |event| match event.event {
            Kind::Start => numbers.clear(),
            Kind::Class => numbers.push(
                *known.entry(LoadedClass { name: event.name, id: event.id }).or_insert_with_key(
                    |class| {
                        observed.classes.push(class.clone());
                        observed.classes.len() as u32 - 1
                    },
                ),
            ),
            _ => observed.add(event, &numbers),
        })?;
        observed.disown_setups_without_tests();
        Ok(observed)
    }

    /// The set-ups of a test's class and of the classes that enclose it.
    pub fn setups_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a ObservedSetup> {
        ids::with_enclosing(ids::class_of(id)).filter_map(|class| self.setups.get(class))
    }

    pub fn all_hits(&self) -> impl Iterator<Item = (u32, u32)> {
        let in_tests = self.tests.values().flat_map(|test| [&test.hits, &test.preparation]);
        in_tests
            .chain(self.setups.values().map(|setup| &setup.hits))
            .chain([&self.outside])
            .flat_map(Hits::iter)
    }

    /// Whether the test or a set-up of its class failed.
    pub fn failed(&self, id: &str) -> bool {
        self.tests.get(id).is_some_and(|test| test.failed)
            || self.setups_of(id).any(|setup| setup.failed)
    }

    fn add(&mut self, event: Event, numbers: &[u32]) {
        let effort = Effort { millis: event.nanos / 1e6, loads: event.loads };
        let hits =
            event.hits.iter().filter_map(|(class, probes)| Some((*numbers.get(*class)?, probes)));
        let hits = hits.flat_map(|(class, probes)| probes.iter().map(move |&probe| (class, probe)));
        match event.event {
            Kind::Test => {
                let test = self.tests.entry(event.id.clone()).or_default();
                let Event { tests, priorities, instances, .. } = event;
                let (orders, needs) = (event.orders, event.needs.clone());
                test.ties
                    .extend(Facts { orders, needs, tests, priorities, instances }.ties(&event.id));
                test.effort.add(effort);
                test.hits.add(hits);
                test.passed |= event.outcome == Outcome::Passed;
                test.failed |= event.outcome == Outcome::Failed;
                test.incomplete |= matches!(event.outcome, Outcome::Aborted | Outcome::Skipped);
                test.overlapped |= event.overlapped;
                test.odd_name |= event.odd_name;
                test.unaddressable = test.unaddressable.take().or(event.unaddressable);
                test.tags.extend(event.tags);
                test.needs.extend(event.needs);
            }
            Kind::Setup => match event.test {
                Some(id) => {
                    let test = self.tests.entry(id).or_default();
                    test.effort.add(effort);
                    test.preparation.add(hits);
                    test.failed |= event.failed;
                }
                None => {
                    let setup = self.setups.entry(payer(&event).clone()).or_default();
                    setup.effort.add(effort);
                    setup.hits.add(hits);
                    setup.failed |= event.failed;
                }
            },
            Kind::Context => {
                let context = self.contexts.entry(event.name).or_default();
                context.millis += effort.millis;
                context.users.insert(event.class);
            }
            _ => {
                self.outside.add(hits);
                self.loaded.extend(event.loaded);
            }
        }
    }

    /// The set-up of a suite class, say, belongs to no test that could be kept for it.
    fn disown_setups_without_tests(&mut self) {
        let owners: BTreeSet<&str> =
            self.tests.keys().flat_map(|id| ids::with_enclosing(ids::class_of(id))).collect();
        for (_, setup) in
            self.setups.iter_mut().filter(|(class, _)| !owners.contains(class.as_str()))
        {
            self.outside.add(std::mem::take(&mut setup.hits).iter());
        }
    }
}

/// The class that pays for a set-up. A suite has no tests of its own, so its first member does.
fn payer(setup: &Event) -> &String {
    let mut around_tests = setup.members.iter().flat_map(|member| ids::with_enclosing(member));
    let is_suite = !around_tests.any(|class| class == setup.class);
    setup.members.first().filter(|_| is_suite).unwrap_or(&setup.class)
}

impl Effort {
    fn add(&mut self, more: Effort) {
        self.millis += more.millis;
        self.loads += more.loads;
    }
}

impl Hits {
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().copied()
    }

    fn add(&mut self, hits: impl Iterator<Item = (u32, u32)>) {
        let (had_hits, capacity) = (!self.0.is_empty(), self.0.capacity());
        self.0.extend(hits);
        // Thousands of invocations may hit the same probes: drop repeats whenever the list grows.
        if had_hits && self.0.capacity() > capacity {
            self.0.sort_unstable();
            self.0.dedup();
            self.0.shrink_to(2 * self.0.len());
        }
    }
}
