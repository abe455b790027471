//! A dependency is code like the project's: what was used of it counts, and nothing else.
//!
//! Only the families that a JVM loaded are ever parsed, and a later build parses only those of them
//! whose bytes have changed. So there is nothing to prepare or to cache for a jar.

mod facts;
pub mod families;
mod releases;
mod statics;
mod usage;

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::{HashMap, HashSet};
use tsr_bytecode::family_of;
use tsr_impact::input::Input;

use crate::ClassPath;
pub use facts::ClassUse;
use facts::{Facts, family_in};
pub use releases::changed_methods;
pub use usage::Usage;

/// All that is true of each changed family today. Many records may name one.
#[derive(Default)]
pub struct Truths(Mutex<HashMap<String, Arc<OnceLock<HashSet<u32>>>>>);

/// How a family differs from what an input says of it.
pub struct Difference<'a> {
    pub family: &'a str,
    /// The facts that were relied on, and are no longer so.
    pub broken: Vec<u32>,
}

impl ClassPath {
    /// The real path of each dependency, in the order of [`tsr_impact::trace::LibraryId`].
    pub fn library_paths(&self) -> impl Iterator<Item = &Path> {
        self.library_sources().map(|source| self.sources[source].real_path())
    }

    fn library_sources(&self) -> impl Iterator<Item = usize> {
        (0..self.sources.len()).filter(|&source| !self.sources[source].entry.own)
    }

    /// The input of a scanner that read a dependency's class file for its declarations.
    pub fn scanned(&self, class: &str) -> Option<Input> {
        let family = self.library_family(family_of(class))?;
        let used = ClassUse { scanned: true, ..ClassUse::default() };
        let has_it = self.sources[family.place.source].has_library_class(class);
        has_it.then(|| {
            self.family_input(family_of(class), &family, |name| (name == class).then_some(&used))
        })
    }

    /// Of an input of the kind `Library`. None if the family's bytes are as they were.
    pub fn difference<'a>(&self, input: &'a Input) -> Option<Difference<'a>> {
        let family = family_in(&input.member);
        if self.library_place(family).is_some_and(|place| place.checksum == input.hash) {
            return None;
        }
        let mut truths = self.library_truths.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = truths.entry(family.into()).or_default().clone();
        drop(truths);
        let all = known.get_or_init(|| {
            self.library_family(family).map(|it| Facts::all(&it, self)).unwrap_or_default()
        });
        let broken =
            Facts::parse(&input.member).map_or(vec![0], |facts| facts.broken(all).collect());
        Some(Difference { family, broken })
    }
}
