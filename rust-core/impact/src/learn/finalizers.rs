//! What finalizers cover. The collector runs one during any later test, so that test alone must
//! not hold its coverage: a run without the test that made the object would lose it.

use foldhash::HashMap;

use crate::program::Program;
use crate::trace::{Slot, SlotId, Trace};

const FINALIZE: &str = "finalize()V";

/// JaCoCo's probes that were hit in each class's finalizer.
pub fn probes<'a>(trace: &'a Trace, program: &Program) -> HashMap<&'a str, Vec<SlotId>> {
    let finalized = trace.slots.iter().filter_map(|slot| match slot {
        Slot::Method { class, member } if member == FINALIZE => Some((class.as_str(), Vec::new())),
        _ => None,
    });
    let mut probes: HashMap<&str, Vec<SlotId>> = finalized.collect();
    for (id, slot) in trace.each_slot() {
        if let Slot::Probe(class, number) = slot
            && let Some(of_class) = probes.get_mut(class.as_str())
            && program.probe(class, *number).is_some_and(|it| it.member == FINALIZE)
        {
            of_class.push(id);
        }
    }
    probes
}
