//! Finds the shared state that a test's set-up overwrites before anything reads it. What other
//! tests left there cannot reach that test.

use foldhash::HashSet;
use tsr_bytecode::{SetUp, Step, Use, key_of};

use super::entered::{Entered, Resolved, methods_of};
use crate::ids;
use crate::input::Input;
use crate::marks::{self, Change, Place};
use crate::trace::{Slot, SlotId};

/// Set-up that resets something does so near its top.
const DEEPEST_CALL: u32 = 6;

pub struct Resets<'a> {
    resolved: &'a Resolved<'a>,
    /// The roots and fields that some test changed, and that a reset can put right.
    changed: HashSet<Place<'a>>,
}

/// Follows the code that precedes a test, in its order.
#[derive(Default)]
struct Walk<'a> {
    visited: HashSet<*const tsr_bytecode::MethodLinks>,
    read: HashSet<Place<'a>>,
    /// The static fields among those, through which it may have reached an object that it resets.
    roots: Vec<Place<'a>>,
    marks: Vec<Input>,
}

impl<'a> Resets<'a> {
    pub fn of(resolved: &'a Resolved<'a>) -> Resets<'a> {
        let changed = resolved.trace.slots.iter().filter_map(|slot| match slot {
            Slot::Changed { root, field, .. } => Some([root, field].map(|it| resolved.place(it))),
            _ => None,
        });
        let mut changed: HashSet<Place> = changed.flatten().collect();
        // Work that is done once may have kept what it read, where no reset reaches it.
        let trace = resolved.trace;
        let once =
            trace.initialisers.values().chain(trace.memos.values()).chain(trace.contexts.values());
        for method in once.flat_map(|slots| resolved.methods_in(slots)) {
            for step in &method.links.steps {
                let Step::Field { field, how: Use::Reads, .. } = step else { continue };
                let is_own = method.is_initialiser() && field.owner == method.class.name;
                if field.is_static && !is_own && !method.memoises_in(field) {
                    resolved
                        .state_in(field)
                        .into_iter()
                        .for_each(|place| _ = changed.remove(&place));
                }
            }
        }
        Resets { resolved, changed }
    }

    /// `around` are the slots of the classes that the test ran in.
    pub fn marks(&self, id: &str, own: &[SlotId], around: &[&[SlotId]]) -> Vec<Input> {
        if self.changed.is_empty() {
            return Vec::new();
        }
        let resolved = self.resolved;
        let in_classes = || around.iter().flat_map(|slots| resolved.methods_in(slots));
        let mut once = Walk::default();
        for method in in_classes().filter(|it| it.links.set_up == Some(SetUp::OncePerClass)) {
            self.walk(method, true, 0, Change::IN_CLASS_SET_UP, &mut once);
        }
        let is_test_class = |it: &Entered| resolved.program.is_test_class(&it.class.name);
        let phases: [&dyn Fn(&Entered) -> bool; 3] = [
            &|it| it.is_constructor() && is_test_class(it),
            &|it| it.links.set_up == Some(SetUp::BeforeEachTest),
            &|it| it.name() == ids::method_of(id) && is_test_class(it),
        ];
        // What the class's set-up has read, it may have kept for the test.
        let mut each = Walk { read: once.read, ..Walk::default() };
        for is_in_phase in phases {
            for method in resolved.methods_in(own).filter(is_in_phase) {
                self.walk(method, true, 0, Change::empty(), &mut each);
            }
        }
        [once.marks, each.marks].concat()
    }

    fn walk(
        &self,
        method: Entered<'a>,
        is_reached: bool,
        depth: u32,
        when: Change,
        walk: &mut Walk<'a>,
    ) {
        if depth > DEEPEST_CALL || !walk.visited.insert(method.links) {
            return;
        }
        for step in &method.links.steps {
            match step {
                Step::Call { owner, key, is_sure } => {
                    if let Some(callee) = self.callee(&method.links.types[*owner], *key) {
                        self.walk(callee, is_reached && *is_sure, depth + 1, when, walk);
                    }
                }
                Step::Field { field, how, is_sure } => {
                    let place =
                        self.resolved.state_in(field).filter(|it| self.changed.contains(it));
                    let Some(place) = place.filter(|it| !walk.read.contains(it)) else { continue };
                    let overwrites =
                        matches!(how, Use::Assigns | Use::Empties) && is_reached && *is_sure;
                    if matches!(how, Use::Reads | Use::Counts) {
                        walk.read.insert(place);
                        walk.roots.extend(field.is_static.then_some(place));
                    } else if overwrites && field.is_static {
                        walk.marks.push(place.resets(place, when));
                    } else if overwrites && !method.is_constructor() {
                        let roots = walk.roots.iter().chain([&marks::CONTEXT]);
                        walk.marks.extend(roots.map(|root| root.resets(place, when)));
                    }
                }
            }
        }
    }

    fn callee(&self, owner: &str, key: u64) -> Option<Entered<'a>> {
        let program = self.resolved.program;
        let mut methods =
            program.lineage(owner).into_iter().flat_map(|it| methods_of(program, &it.name));
        methods.find(|it| {
            it.method.key == key
                || it.links.member != it.links.stable && key_of(&it.links.member) == key
        })
    }
}
