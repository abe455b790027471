//! Sets apart the files that a scope writes for itself.

use foldhash::HashSet;

use crate::trace::{PathId, Slot, SlotId, Trace};

/// A scope's slots, but for the reads of what it wrote itself.
pub fn relied_on<'s>(trace: &'s Trace, slots: &'s [SlotId]) -> impl Iterator<Item = SlotId> + 's {
    let own: HashSet<PathId> = written_by(trace, slots).collect();
    slots.iter().copied().filter(move |&slot| match &trace[slot] {
        _ if trace.is_code(slot) => true,
        Slot::Read(read) => {
            read.read_first || !read.written.is_some_and(|path| own.contains(&path))
        }
        _ => true,
    })
}

pub fn written_by<'s>(trace: &'s Trace, slots: &'s [SlotId]) -> impl Iterator<Item = PathId> + 's {
    slots.iter().filter(|&&it| !trace.is_code(it)).filter_map(|&slot| match trace[slot] {
        Slot::Write(path) => Some(path),
        _ => None,
    })
}
