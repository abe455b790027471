//! Sets apart the files that a scope writes for itself.

use foldhash::HashSet;

use crate::trace::{Slot, Trace};

/// A scope's slots, but for the reads of what it wrote itself.
pub fn relied_on<'s>(trace: &'s Trace, slots: &'s [u32]) -> impl Iterator<Item = u32> + 's {
    let own: HashSet<u32> = written_by(trace, slots).collect();
    slots.iter().copied().filter(move |&slot| match &trace.slots[slot as usize] {
        Slot::Read(read) => {
            read.read_first || !read.written.is_some_and(|path| own.contains(&path))
        }
        _ => true,
    })
}

pub fn written_by<'s>(trace: &'s Trace, slots: &'s [u32]) -> impl Iterator<Item = u32> + 's {
    slots.iter().filter_map(|&slot| match trace.slots[slot as usize] {
        Slot::Write(path) => Some(path),
        _ => None,
    })
}
