//! The shared state that a test class changes and puts back, so that no other class can tell.

use foldhash::HashSet;
use tsr_bytecode::{Step, Use};

use super::entered::Resolved;
use crate::ids;
use crate::input::Kind;
use crate::program::{family_of, internal};
use crate::trace::{Holder, Reader, Slot, SlotId};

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
        root => matches!(root, Holder::Property(_)),
    }));
    if roots.is_empty() || program.is_suite(&class) {
        return Vec::new();
    }
    let tests = trace.tests.iter().filter(|test| test.within.contains(&number));
    let hit: HashSet<SlotId> =
        tests.flat_map(|test| &test.slots).chain(&run.slots).copied().collect();
    let lasting = lasting_work(&hit, resolved);
    roots.retain(|root| !lasting.iter().any(|&slot| reads(slot, root, resolved)));
    roots
}

/// The slots of the work among `hit` that may have kept what it read for later classes.
fn lasting_work(hit: &HashSet<SlotId>, resolved: &Resolved) -> HashSet<SlotId> {
    let (trace, mut lasting) = (resolved.trace, HashSet::default());
    for &slot in hit {
        let scope = match &trace[slot] {
            Slot::Method { class, member } if member.starts_with("<clinit>") => {
                trace.initialisers.get(class)
            }
            Slot::Method { class, member } => trace.memos.get(&(class.clone(), member.clone())),
            Slot::Context(name) => trace.contexts.get(name),
            Slot::Service { group, .. } => trace.services.get(group),
            Slot::Read(read) if read.reader != Reader::Project => {
                lasting.insert(slot);
                None
            }
            _ => None,
        };
        lasting.extend(scope.into_iter().flatten());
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
