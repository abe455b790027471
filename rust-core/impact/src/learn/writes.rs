//! The marks for what a scope leaves behind, and for the ways in which it might do so unseen.

use foldhash::{HashMap, HashSet};
use tsr_bytecode::{FieldRef, Keeps, Reach, Step, Use};

use super::contexts::piled_up_tables;
use super::entered::{Entered, Resolved};
use super::own_files::relied_on;
use crate::input::{Input, Kind};
use crate::ledger::{Draft, InputId};
use crate::marks::{self, Change, Place};
use crate::settings;
use crate::trace::{Holder, How, LibraryId, PathId, Slot, SlotId};

pub struct Writes<'a> {
    resolved: &'a Resolved<'a>,
    /// For each slot, the marks that follow from its code alone.
    by_code: Vec<Vec<InputId>>,
    /// The paths that a scope read without having written them.
    handed_on: HashSet<PathId>,
    /// For each class, the fields of others that its static initialiser assigns.
    initialised: HashMap<&'a str, Vec<Place<'a>>>,
    piled_up: HashSet<&'a str>,
}

impl<'a> Writes<'a> {
    pub fn of(resolved: &'a Resolved<'a>, draft: &mut Draft) -> Writes<'a> {
        let trace = resolved.trace;
        let reads = trace
            .scopes()
            .flat_map(|slots| relied_on(trace, slots))
            .filter(|&it| !trace.is_code(it));
        let handed_on = reads.filter_map(|slot| match &trace[slot] {
            Slot::Read(read) => read.written,
            _ => None,
        });
        let entered = trace.each_slot().flat_map(|(slot, _)| resolved.methods(slot));
        let initialised = entered
            .filter(|it| it.is_initialiser())
            .map(|&it| (it.class.name.as_str(), assigned_elsewhere(it, resolved)))
            .collect();
        let (handed_on, piled_up) = (handed_on.collect(), piled_up_tables(trace));
        let mut writes = Writes { resolved, by_code: Vec::new(), handed_on, initialised, piled_up };
        for (slot, used) in trace.each_slot() {
            let of_code =
                resolved.methods(slot).iter().flat_map(|&method| writes.by_code_of(method));
            let of_worker = matches!(used, Slot::Running { .. }).then(|| marks::WORKER.shares());
            let marks = of_code.chain(of_worker).map(|mark| draft.input(mark)).collect();
            writes.by_code.push(marks);
        }
        writes
    }

    /// `when` says whether the scope is a class's set-up, and `restored` what that class put back.
    pub fn marks(
        &self,
        slots: &[SlotId],
        when: Change,
        restored: &[&Holder],
        draft: &mut Draft,
    ) -> Vec<InputId> {
        let mut marks: Vec<InputId> =
            slots.iter().flat_map(|it| &self.by_code[it.0 as usize]).copied().collect();

        if !when.is_empty() {
            for mark in &mut marks {
                let input = &draft.page[*mark];
                if input.kind == Kind::Writes {
                    *mark = draft.input(Input { hash: input.hash | when.bits(), ..input.clone() });
                }
            }
        }
        let (trace, mut leaves_defaults) = (self.resolved.trace, false);
        for &slot in slots.iter().filter(|&&it| !trace.is_code(it)) {
            if let Slot::Drivers(scheme) = &trace[slot] {
                marks.push(draft.input(Input::new(Kind::Asks, scheme, 0)));
            }
            if let Slot::Rows(rows) = &trace[slot] {
                let (database, change) = (Place::Named(&rows.database), Change::CONTENT | when);
                let seeded = rows.seeds.iter().filter(|it| self.piled_up.contains(it.as_str()));
                let changed = rows.changes.iter().chain(seeded);
                let changed = changed.map(|it| database.writes(Place::Named(it), change));
                marks.extend(changed.map(|mark| draft.input(mark)));
            }
            let Some((root, field, mut change)) = self.measured(slot, slots) else { continue };
            let is_restored =
                matches!(&trace[slot], Slot::Changed { root, .. } if restored.contains(&root));
            change.set(Change::RESTORED, is_restored);
            leaves_defaults |= root == marks::DEFAULTS;
            marks.push(draft.input(root.writes(field, change | when)));
            if let Place::Property(name) = root {
                let beginnings = settings::beginnings(name);
                let places = beginnings.iter().map(|it| Place::Properties(it));
                marks.extend(places.map(|it| draft.input(it.writes(it, change | when))));
            }
        }
        for &slot in slots.iter().filter(|_| leaves_defaults) {
            if let Slot::Leaves { name, value } = &trace[slot] {
                marks.push(
                    draft.input(Input::new(Kind::Leaves, name, when.bits()).with_member(value)),
                );
            }
        }
        marks
    }

    /// The cell that a slot says was changed, and how.
    fn measured(&self, slot: SlotId, scope: &[SlotId]) -> Option<(Place<'a>, Place<'a>, Change)> {
        let (resolved, trace) = (self.resolved, self.resolved.trace);
        let (root, field, how) = match &trace[slot] {
            Slot::Changed { root, field, how } => (root, field, *how),
            Slot::Service { group, changes: true } => {
                return Some((Place::Named(group), Place::Named(group), Change::CONTENT));
            }
            Slot::Write(path) => {
                let written = &trace.written[path.0 as usize];
                let place = Place::File(&written.name);
                return (written.lasts || self.handed_on.contains(path)).then_some((
                    place,
                    place,
                    Change::CONTENT,
                ));
            }
            _ => return None,
        };
        if let Holder::Field(class, _) = root
            && resolved.program.class(class).is_none()
        {
            return self.set_in_library(trace.libraries.of_class(class)?, field, how, scope);
        }
        // Libraries and the JDK set properties for themselves, in whichever test comes first.
        let sets_any =
            || resolved.methods_in(scope).any(|it| it.links.reaches.contains(&Reach::Settings));
        if matches!(root, Holder::Property(_) | Holder::Defaults) && !sets_any() {
            return None;
        }
        let (root, field) = (resolved.place(root), resolved.place(field));
        let change = match how {
            _ if self.is_memoised(field, how, scope) => Change::MEMOISED,
            How::FirstValue if self.is_initialised(field, scope) => Change::INITIALISED,
            How::FirstValue | How::OtherValue => Change::ASSIGNED,
            How::Content | How::Element => Change::CONTENT,
        };
        Some((root, field, change))
    }

    /// A library changes its fields for itself too. That counts only if the scope's own code reaches
    /// for that library's static state, and then for all who use the library.
    fn set_in_library(
        &self,
        library: LibraryId,
        field: &Holder,
        how: How,
        scope: &[SlotId],
    ) -> Option<(Place<'a>, Place<'a>, Change)> {
        let libraries = &self.resolved.trace.libraries;
        let is_memoised = matches!((field, how), (Holder::Field(class, name), How::FirstValue | How::Content)
            if libraries.memo_fields.contains(&(class.clone(), name.clone())));
        let reaches = |method: Entered| {
            let calls =
                method.links.reaches.iter().filter_map(|it| {
                    if let Reach::StaticsOf(class) = it { Some(class) } else { None }
                });
            let fields = method
                .links
                .fields
                .iter()
                .filter(|it| it.is_static && !it.is_value)
                .map(|it| &it.owner);
            calls.chain(fields).any(|class| libraries.of_class(class) == Some(library))
        };
        let place = Place::Library(&libraries[library].id);
        (!is_memoised && self.resolved.methods_in(scope).any(reaches)).then_some((
            place,
            place,
            Change::CONTENT,
        ))
    }

    /// Whether a memo accounts for the change, and nothing else in the scope can have made it.
    fn is_memoised(&self, place: Place, how: How, scope: &[SlotId]) -> bool {
        let is_it = |field: &'a FieldRef| self.resolved.state_in(field) == Some(place);
        let explains = |method: Entered<'a>| {
            let fits = match (method.keeps(), how) {
                (Some(Keeps::Value(field)), How::FirstValue)
                | (Some(Keeps::Map(field)), How::Content) => is_it(field),
                _ => false,
            };
            fits && self
                .resolved
                .trace
                .memos
                .contains_key(&(method.class.name.clone(), method.links.member.clone()))
        };
        self.resolved.methods_in(scope).any(explains) && !self.is_stored(place, scope)
    }

    /// The same for a static initialiser.
    fn is_initialised(&self, place: Place, scope: &[SlotId]) -> bool {
        let explains = |it: Entered| {
            it.is_initialiser() && self.initialised[it.class.name.as_str()].contains(&place)
        };
        self.resolved.methods_in(scope).any(explains) && !self.is_stored(place, scope)
    }

    fn is_stored(&self, place: Place, scope: &[SlotId]) -> bool {
        let mut stored = self.resolved.methods_in(scope).flat_map(stores);
        stored.any(|(field, _)| self.resolved.state_in(field) == Some(place))
    }

    fn by_code_of(&self, method: Entered<'a>) -> Vec<Input> {
        let (resolved, trace) = (self.resolved, self.resolved.trace);
        let may_write = |(field, change)| Some(resolved.state_in(field)?.may_write(change));
        let mut marks: Vec<Input> = stores(method).filter_map(may_write).collect();
        let initialised = self.initialised.get(method.class.name.as_str()).into_iter().flatten();
        marks.extend(initialised.map(|&field| field.resets(field, Change::INITIALISED)));
        let statics =
            method.links.fields.iter().filter(|it| it.is_static && !method.is_initialiser());
        for root in statics.filter_map(|field| resolved.state_in(field)) {
            let is_opaque = trace.opaque.iter().any(|it| resolved.place(it) == root);
            marks.extend(is_opaque.then(|| root.shares()));
        }
        marks.extend(method.links.reaches.iter().filter_map(|reach| match reach {
            Reach::Jdk(what) => Some(Place::Named(what).shares()),
            Reach::StaticsOf(class) if resolved.program.class(class).is_none() => {
                Some(Place::Library(library_of(class)).shares())
            }
            _ => None,
        }));
        marks
    }
}

/// The fields that a method's code may change, other than in making something or as a memo.
pub fn stores<'a>(method: Entered<'a>) -> impl Iterator<Item = (&'a FieldRef, Change)> {
    method.links.steps.iter().filter_map(move |step| {
        let Step::Field { field, how, .. } = step else { return None };
        let is_making = method.is_initialiser() || method.is_constructor() && !field.is_static;
        let change = match how {
            Use::Reads => return None,
            Use::Assigns | Use::Counts => Change::ASSIGNED,
            Use::Updates | Use::Empties => Change::CONTENT,
        };
        (!is_making && !method.memoises_in(field)).then_some((field, change))
    })
}

fn assigned_elsewhere<'a>(initialiser: Entered<'a>, resolved: &Resolved<'a>) -> Vec<Place<'a>> {
    let assigned = |step: &'a Step| match step {
        Step::Field { field, how: Use::Assigns, .. }
            if field.is_static && field.owner != initialiser.class.name =>
        {
            resolved.state_in(field)
        }
        _ => None,
    };
    initialiser.links.steps.iter().filter_map(assigned).collect()
}

/// The first parts of its package, since one class of a library reads what another has set.
fn library_of(class: &str) -> &str {
    let ends = class.match_indices('/').map(|(at, _)| at);
    ends.take(3).last().map_or(class, |end| &class[..end])
}
