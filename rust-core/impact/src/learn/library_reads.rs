//! Who depends on what a library read. Libraries cache, so it is not only the test that was running.

use foldhash::{HashMap, HashSet};

use super::own_files::relied_on;
use crate::input::{INDEXED, Input, Kind};
use crate::program::Program;
use crate::trace::{LibraryId, Read, Reader, Slot, SlotId, Trace};

#[derive(Default)]
pub struct LibraryReads<'a> {
    /// What an application's container read, and may have kept for all that use it.
    pub container: Vec<SlotId>,
    /// For the slot of a method or a bundle, the files that it names and a library read.
    pub named_by: HashMap<SlotId, Vec<SlotId>>,
    /// What each library read unasked, such as its configuration. It counts for all its users.
    pub by_library: HashMap<LibraryId, Vec<&'a Read>>,
    /// The same for the JDK, which every test uses.
    pub common: Vec<Input>,
}

impl<'a> LibraryReads<'a> {
    pub fn of(trace: &'a Trace, program: &Program) -> LibraryReads<'a> {
        let mut reads = LibraryReads::default();
        let (naming, mut seen) = (naming_methods(trace, program), HashSet::default());
        let (bundles, built_from) = (bundles(trace), classes_read_by_contexts(trace));
        for scope in trace.scopes().chain([&trace.outside]) {
            let mut in_scope: Option<HashSet<SlotId>> = None;
            for slot in relied_on(trace, scope).filter(|&it| !trace.is_code(it)) {
                let Slot::Read(read) = &trace[slot] else { continue };
                if read.inputs.is_empty() {
                    continue;
                }
                if read.reader.is_container() && !is_read_anew(read) && seen.insert(slot) {
                    reads.container.push(slot);
                }
                let Reader::Library(library) = read.reader else { continue };
                if indexed(read).is_some_and(|class| built_from.contains(class)) {
                    continue;
                }
                let in_scope = in_scope.get_or_insert_with(|| scope.iter().copied().collect());
                let namers = || spellings(read).filter_map(|name| naming.get(name)).flatten();
                if namers().any(|method| in_scope.contains(method)) {
                    let askers = spellings(read).filter_map(|name| bundles.get(name)).flatten();
                    for &method in namers().chain(askers) {
                        let named = reads.named_by.entry(method).or_default();
                        named.extend((!named.contains(&slot)).then_some(slot));
                    }
                } else if seen.insert(slot) {
                    match library {
                        Some(library) => reads.by_library.entry(library).or_default().push(read),
                        None => reads.common.extend(read.inputs.iter().cloned()),
                    }
                }
            }
        }
        reads
    }
}

/// Whether each context that needs this file reads it for itself: its settings, or a script of SQL.
pub fn is_read_anew(read: &Read) -> bool {
    let is_of_context = |name: &str| {
        let is_setting = [".properties", ".yml", ".yaml"].iter().any(|end| name.ends_with(end));
        name.ends_with(".sql") || name.starts_with("application") && is_setting
    };
    read.reader.is_container() && read.file_name.as_deref().is_some_and(is_of_context)
}

/// The classes that an application was built from. They count for the users of its context, and
/// not for every test that a listener of the same library hears of.
fn classes_read_by_contexts(trace: &Trace) -> HashSet<&str> {
    let read = trace.contexts.values().flatten().filter_map(|&slot| match &trace[slot] {
        Slot::Read(read) => indexed(read),
        _ => None,
    });
    read.collect()
}

fn indexed(read: &Read) -> Option<&str> {
    let input = read.inputs.iter().find(|it| it.kind == Kind::Class && it.member == INDEXED)?;
    Some(&input.name)
}

/// How code names a file: by its name, or a bundle without its locale and extension.
fn spellings(read: &Read) -> impl Iterator<Item = &str> {
    let name = read.file_name.as_deref();
    let bundle = name.and_then(|name| name.strip_suffix(".properties")?.split('_').next());
    name.into_iter().chain(bundle)
}

/// The slots of the bundles that were asked for, as their files spell them.
fn bundles(trace: &Trace) -> HashMap<&str, Vec<SlotId>> {
    let mut bundles: HashMap<&str, Vec<SlotId>> = HashMap::default();
    for (slot, used) in trace.each_slot() {
        let Slot::Bundle(name) = used else { continue };
        let spelling = name.rsplit(['/', '.']).next().and_then(|end| end.split('_').next());
        bundles.entry(spelling.unwrap_or(name)).or_default().push(slot);
    }
    bundles
}

/// The slots of the methods that ran, by the ends of their string constants.
fn naming_methods<'a>(trace: &Trace, program: &Program<'a>) -> HashMap<&'a str, Vec<SlotId>> {
    let wanted: HashSet<&str> = (trace.slots.iter())
        .filter_map(|slot| match slot {
            Slot::Read(read) if matches!(read.reader, Reader::Library(_)) => Some(spellings(read)),
            _ => None,
        })
        .flatten()
        .collect();
    let mut naming: HashMap<&str, Vec<SlotId>> = HashMap::default();
    for (slot, used) in trace.each_slot().filter(|_| !wanted.is_empty()) {
        let Slot::Method { class, member } = used else { continue };
        let methods = program.classes.links(class).into_iter().flat_map(|links| &links.methods);
        for text in
            methods.filter(|method| method.member == *member).flat_map(|it| it.strings.split('\0'))
        {
            let ends =
                [text.rsplit(['/', '\\', ':', '\u{1}']).next(), text.rsplit(['/', '.']).next()];
            for end in ends.into_iter().flatten().filter(|end| wanted.contains(end)) {
                naming.entry(end).or_default().push(slot);
            }
        }
    }
    naming
}
