//! The shared state that a test class changes and puts back, so that no other class can tell.

use foldhash::HashSet;
use tsr_bytecode::{Step, Use};

use super::entered::Resolved;
use crate::ids;
use crate::input::Kind;
use crate::marks::STATIC_MOCKS;
use crate::program::{family_of, internal};
use crate::trace::{Holder, Reader, Slot, SlotId, Trace};

/// The roots of which that holds for the run of a class, by its number.
pub fn restored_by<'a>(number: u32, resolved: &Resolved<'a>) -> Vec<&'a Holder> {
    let (trace, program) = (resolved.trace, resolved.program);
    let run = &trace.runs[&number];
    let class = internal(ids::top_level(&run.name));
    let roots = run.slots.iter().filter_map(|&slot| match &trace[slot] {
        Slot::Restored(root) => Some(root),
        _ => None,
    });
    // Its own fields would tie its tests to each other for nobody's sake. And of all other roots,
    // it isn't seen who keeps a copy.
    let mut roots = Vec::from_iter(roots.filter(|root| match root {
        Holder::Field(owner, _) => family_of(owner) != class && program.class(owner).is_some(),
        root => matches!(root, Holder::Property(_)) || resolved.place(root) == STATIC_MOCKS,
    }));
    if roots.is_empty() || program.is_suite(&class) {
        return Vec::new();
    }
    let tests = trace.tests.iter().filter(|test| test.within.contains(&number));
    let hit: HashSet<SlotId> =
        tests.flat_map(|test| &test.slots).chain(&run.slots).copied().collect();
    let lasting = lasting_work(hit, &class, trace);
    roots.retain(|root| !lasting.iter().any(|&slot| reads(slot, root, resolved)));
    roots
}

/// The slots of the work among `hit`, and of the work within that, which may have kept what it read
/// for later classes. The initialiser of `test_class` keeps it only to put it back.
fn lasting_work(mut hit: HashSet<SlotId>, test_class: &str, trace: &Trace) -> HashSet<SlotId> {
    let (mut lasting, mut unvisited) = (HashSet::default(), Vec::from_iter(hit.iter().copied()));
    while let Some(slot) = unvisited.pop() {
        let (scope, lasts) = match &trace[slot] {
            Slot::Method { class, member } if member.starts_with("<clinit>") => {
                (trace.initialisers.get(class), class != test_class)
            }
            Slot::Method { class, member } => {
                (trace.memos.get(&(class.clone(), member.clone())), true)
            }
            Slot::Context(name) => (trace.contexts.get(name), true),
            Slot::Service { group, .. } => (trace.services.get(group), true),
            Slot::Read(read) if read.reader != Reader::Project => {
                lasting.insert(slot);
                continue;
            }
            _ => continue,
        };
        let within = scope.into_iter().flatten().copied();
        lasting.extend(within.clone().filter(|_| lasts));
        unvisited.extend(within.filter(|&slot| hit.insert(slot)));
    }
    lasting
}

fn reads<'a>(slot: SlotId, root: &'a Holder, resolved: &Resolved<'a>) -> bool {
    match (&resolved.trace[slot], root) {
        (Slot::Read(read), Holder::Property(name)) => {
            read.inputs.iter().any(|input| match input.kind {
                Kind::Property => input.name == *name,
                kind => matches!(kind, Kind::Properties | Kind::Relaxed),
            })
        }
        (Slot::Type(class), Holder::Field(owner, _)) => class == owner,
        _ => resolved.methods(slot).iter().flat_map(|it| &it.links.steps).any(|step| {
            matches!(step, Step::Field { field, how: Use::Reads, .. }
                if resolved.state_in(field) == Some(resolved.place(root)))
        }),
    }
}
