//! Objects that a test uses though it made none of their class, and though nothing that it depends
//! on did. An earlier test left them somewhere, such as in a library's cache, and what they hold may
//! stem from anything that their maker ran.

use foldhash::{HashMap, HashSet};

use super::entered::{Entered, Resolved};
use super::writes::stores;
use crate::input::{Input, Kind};
use crate::ledger::{Draft, InputSet, SetId};
use crate::marks::{Change, Place};
use crate::trace::{Holder, SlotId};

/// Takes the tests in the order in which they ran.
pub struct Borrowed<'a> {
    resolved: &'a Resolved<'a>,
    origins: HashMap<&'a str, Origin>,
    counted: HashSet<SetId>,
    /// For each slot, whether it stands for code of a class that was made in this JVM.
    is_of_made: Vec<bool>,
}

#[derive(Default)]
struct Origin {
    /// A test with one of these inputs has its instances from a known source: they are the class's
    /// constructors, and the reads of the static fields that hold one, whose writers are watched.
    sources: InputSet,
    /// The inputs of the scopes that have run one so far, but for `newer_makers`.
    of_makers: InputSet,
    /// Most classes are never borrowed, so these are joined in only when one is.
    newer_makers: Vec<SetId>,
}

impl<'a> Borrowed<'a> {
    pub fn of(resolved: &'a Resolved<'a>, draft: &mut Draft) -> Borrowed<'a> {
        let mut origins: HashMap<&str, Origin> = HashMap::default();
        let methods = resolved.trace.each_slot().flat_map(|(slot, _)| resolved.methods(slot));
        for made in methods.filter(|method| method.is_constructor()) {
            let input = resolved.program.input(Kind::Method, &made.class.name, &made.links.stable);
            origins.entry(&made.class.name).or_default().sources.add(draft.input(input));
        }
        for (class, origin) in &mut origins {
            let roots = resolved.trace.held.get(*class).into_iter().flatten();
            for root in roots.filter(|root| matches!(root, Holder::Field(..))) {
                origin.sources.add(draft.input(resolved.place(root).reads(Change::ANY)));
            }
        }
        let is_made = |method: &Entered| origins.contains_key(method.class.name.as_str());
        let is_of_made =
            resolved.trace.each_slot().map(|(slot, _)| resolved.methods(slot).iter().any(is_made));
        Borrowed {
            resolved,
            is_of_made: is_of_made.collect(),
            origins,
            counted: HashSet::default(),
        }
    }

    fn methods_in(&self, slots: &[SlotId]) -> impl Iterator<Item = Entered<'a>> {
        let of_made = slots.iter().filter(|slot| self.is_of_made[slot.0 as usize]);
        of_made.flat_map(|&slot| self.resolved.methods(slot)).copied()
    }

    /// Notes a scope, and what it made for later ones.
    pub fn note(&mut self, slots: &[SlotId], set: SetId) {
        if self.counted.insert(set) {
            for made in Vec::from_iter(self.methods_in(slots).filter(|it| it.is_constructor())) {
                self.origins.entry(&made.class.name).or_default().newer_makers.push(set);
            }
        }
    }

    /// For a test with these scopes and `sets`: the inputs of the makers of what it borrowed, and
    /// marks for its use of that.
    pub fn by(
        &mut self,
        scopes: &[&[SlotId]],
        sets: &[SetId],
        draft: &Draft,
    ) -> (InputSet, Vec<Input>) {
        let entered = Vec::from_iter(scopes.iter().flat_map(|slots| self.methods_in(slots)));
        let methods = || entered.iter().copied();
        let used = methods().filter(|it| !it.is_static() && !it.is_constructor());
        let classes: HashSet<&str> = used.map(|method| method.class.name.as_str()).collect();
        let (mut of_makers, mut marks) = (InputSet::default(), Vec::new());
        for class in classes {
            let Some(origin) = self.origins.get_mut(class) else { continue };
            if sets.iter().any(|&set| !draft.page[set].is_disjoint(&origin.sources)) {
                continue;
            }
            origin.of_makers.add_all(&draft.page.union(origin.newer_makers.drain(..)));
            of_makers.add_all(&origin.of_makers);
            let roots = self.resolved.trace.held.get(class).into_iter().flatten();
            marks.extend(roots.map(|root| self.resolved.place(root).reads(Change::ANY)));
            // The agent cannot reach such an object to see whether it changed.
            let stable = self.resolved.program.class(class).map_or(class, |it| &it.stable_name);
            let objects = Place::Objects(stable);
            let mut stored = methods().filter(|it| it.class.name == class).flat_map(stores);
            marks.extend([objects.reads(Change::ANY), objects.shares()]);
            marks.extend(
                stored
                    .any(|(field, _)| !field.is_static)
                    .then(|| objects.writes(objects, Change::CONTENT)),
            );
        }
        (of_makers, marks)
    }
}
