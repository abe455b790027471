//! The traces of all test JVMs, added up per test and per class.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use events::Event;
use tsr_impact::ids;
use tsr_impact::trace::SlotId;
use tsr_observe::trace::events;

use crate::error::RecordingError;

#[derive(Default)]
pub struct Observed {
    pub classes: Vec<LoadedClass>,
    pub tests: BTreeMap<String, ObservedTest>,
    /// By the test class that they serve.
    pub setups: BTreeMap<String, ObservedSetup>,
    pub contexts: BTreeMap<String, Context>,
    /// What ran outside every test and its set-up.
    pub outside: Hits,
    /// For each top-level test class, the top-level classes whose code its tests and set-up ran.
    pub entered: BTreeMap<String, BTreeSet<String>>,
    /// A class with probes that the agent could not follow, by the test or class that ran them.
    unmirrored: HashMap<String, String>,
    numbers: HashMap<LoadedClass, u32>,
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
    hits: Hits,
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

/// What a slot of one JVM's trace means to a suite file.
enum Slot {
    Probe {
        class: u32,
        probe: u32,
    },
    /// A method of this top-level class.
    Method(String),
    Context(String),
    Unmirrored(String),
    Other,
}

impl Observed {
    /// Refuses the run unless each of its traces is whole.
    pub fn read(folder: &Path) -> Result<Observed, RecordingError> {
        let mut observed = Observed::default();
        for path in events::files(folder) {
            let mut events = Vec::new();
            events::read(&path, |event| {
                events.push(event);
                Ok(())
            })?;
            // A JVM that a test started and killed has written only its first line.
            if events.len() > 1 && events.iter().all(|it| it.event != "end") {
                return Err(RecordingError::CutShort);
            }
            observed.add_jvm(events);
        }
        observed.share_context_starts();
        observed.disown_setups_without_tests();
        Ok(observed)
    }

    /// A class that the test or its set-up ran, and whose coverage is not all seen.
    pub fn unmirrored(&self, id: &str) -> Option<&str> {
        let mut scopes = [id].into_iter().chain(ids::with_enclosing(ids::class_of(id)));
        scopes.find_map(|scope| self.unmirrored.get(scope)).map(String::as_str)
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

    fn add_jvm(&mut self, events: Vec<Event>) {
        let mut slots = Vec::new();
        // The classes of the tests that ran within each class or suite, by its number.
        let mut members: HashMap<u32, Vec<String>> = HashMap::new();
        for event in events {
            match event.event.as_str() {
                "slot" => slots.push(self.slot(event)),
                "test" => {
                    for &number in &event.within {
                        members.entry(number).or_default().push(ids::class_of(&event.id).into());
                    }
                    self.note_uses(&event.id, &event, &slots);
                    self.add_test(event, &slots);
                }
                "class" => {
                    let members = members.remove(&event.number).unwrap_or_default();
                    let payer = payer(&event.name, &members);
                    self.note_uses(payer, &event, &slots);
                    let setup = self.setups.entry(payer.into()).or_default();
                    setup.effort.add(&event);
                    setup.hits.add(probes(&event.slots, &slots));
                    setup.failed |= event.failed;
                }
                // A singleton that is made later belongs to the test that asked for it.
                "context" if event.nanos > 0.0 => {
                    let context = self.contexts.entry(event.name).or_default();
                    context.millis += event.nanos / 1e6;
                    context.hits.add(probes(&event.slots, &slots));
                }
                "discovery" | "outside" => self.outside.add(probes(&event.slots, &slots)),
                _ => {}
            }
        }
    }

    fn slot(&mut self, event: Event) -> Slot {
        let name = event.name.replace('/', ".");
        match event.kind.as_str() {
            "probe" => self.probe(name, &event.member).unwrap_or(Slot::Other),
            "method" => Slot::Method(ids::top_level(&name).into()),
            "context" => Slot::Context(event.name),
            "unmirrored" => Slot::Unmirrored(name),
            _ => Slot::Other,
        }
    }

    fn probe(&mut self, name: String, member: &str) -> Option<Slot> {
        let (id, probe) = (member.split(' ').next()?, member.split(' ').nth(2)?.parse().ok()?);
        let class = LoadedClass { name, id: format!("{id:0>16}") };
        let class = *self.numbers.entry(class).or_insert_with_key(|class| {
            self.classes.push(class.clone());
            self.classes.len() as u32 - 1
        });
        Some(Slot::Probe { class, probe })
    }

    /// Notes what else than probes the test or class `user` hit.
    fn note_uses(&mut self, user: &str, event: &Event, slots: &[Slot]) {
        let entered = self.entered.entry(ids::top_level(user).into()).or_default();
        for &slot in &event.slots {
            match &slots[slot.0 as usize] {
                Slot::Method(class) if !entered.contains(class) => entered.extend([class.clone()]),
                Slot::Context(name) => {
                    let context = self.contexts.entry(name.clone()).or_default();
                    context.users.insert(ids::class_of(user).into());
                }
                Slot::Unmirrored(class) => self.unmirrored.extend([(user.into(), class.clone())]),
                _ => {}
            }
        }
    }

    fn add_test(&mut self, event: Event, slots: &[Slot]) {
        let test = self.tests.entry(event.id.clone()).or_default();
        let prepared: HashSet<&SlotId> = event.prepared.iter().collect();
        let (prepared, own): (Vec<SlotId>, Vec<SlotId>) =
            event.slots.iter().partition(|slot| prepared.contains(slot));
        test.hits.add(probes(&own, slots));
        test.preparation.add(probes(&prepared, slots));
        test.effort.add(&event);
        test.ties.extend(event.ties());
        for outcome in event.other_outcomes.iter().chain([&event.outcome]) {
            match outcome.as_str() {
                "passed" => test.passed = true,
                "aborted" | "skipped" => test.incomplete = true,
                _ => test.failed = true,
            }
        }
        test.overlapped |= event.overlapped;
        test.odd_name |= event.odd_name;
        test.unaddressable = test.unaddressable.take().or(event.unlistable);
        test.tags.extend(event.tags);
        test.needs.extend(event.needs);
    }

    /// Any of a context's users would have started it, so each gets the probes of its start.
    fn share_context_starts(&mut self) {
        for context in self.contexts.values() {
            for user in &context.users {
                self.setups.entry(user.clone()).or_default().hits.add(context.hits.iter());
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
fn payer<'a>(class: &'a str, members: &'a [String]) -> &'a str {
    let mut around_tests = members.iter().flat_map(|member| ids::with_enclosing(member));
    let is_suite = !around_tests.any(|around| around == class);
    members.first().filter(|_| is_suite).map_or(class, String::as_str)
}

fn probes(hit: &[SlotId], slots: &[Slot]) -> impl Iterator<Item = (u32, u32)> {
    hit.iter().filter_map(|&slot| match slots[slot.0 as usize] {
        Slot::Probe { class, probe } => Some((class, probe)),
        _ => None,
    })
}

impl Effort {
    /// A context's start is a set-up of its own.
    fn add(&mut self, event: &Event) {
        self.millis += (event.nanos - event.context_nanos).max(0.0) / 1e6;
        self.loads += f64::from(event.loads);
    }
}

impl Hits {
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().copied()
    }

    fn add(&mut self, hits: impl Iterator<Item = (u32, u32)>) {
        self.0.extend(hits);
    }
}
