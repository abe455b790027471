//! Hashes the entries that aren't the build's own, and finds their classes.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use tsr_bytecode::{Class, Hash, key_of};

use crate::file_hash::is_module_info;
use crate::source::{Source, class_in, is_maven_descriptor};

struct Copy {
    source: usize,
    hash: u64,
}

pub struct Dependencies {
    /// The first copy of each class, by [`key_of`] its name.
    classes: HashMap<u64, Copy>,
    /// By source: the names and hashes of its files, and of the classes that hide its own.
    hashes: Vec<Hash>,
}

impl Dependencies {
    pub fn of(sources: &[Source]) -> Self {
        let mut count = 0;
        sources.iter().for_each(|source| source.each_listed(|_| count += 1));
        let mut classes = HashMap::<_, Copy>::with_capacity_and_hasher(count, Default::default());
        let mut hashes = vec![Hash(1); sources.len()];
        for (source, hash) in hashes.iter_mut().enumerate() {
            sources[source].each_listed(|file| {
                if !is_maven_descriptor(file.name) {
                    hash.plus(Hash(file.key).word(file.hash));
                }
                let Some((class, _)) = class_in(file.name).filter(|_| !is_module_info(file.name))
                else {
                    return;
                };
                match classes.entry(key_of(class)) {
                    Entry::Vacant(first) => _ = first.insert(Copy { source, hash: file.hash }),
                    Entry::Occupied(first) if first.get().source < source => {
                        hash.plus(hidden_by(file.key, first.get().hash))
                    }
                    Entry::Occupied(_) => {}
                }
            });
        }
        Dependencies { classes, hashes }
    }

    /// Adds which of a dependency's classes the own ones hide. Those are followed by method, so a
    /// library that has its last release on the class path doesn't run everything for each edit.
    pub fn note_hidden<'a>(&mut self, sources: &[Source], own: impl Iterator<Item = &'a Class>) {
        for class in own {
            let Some(first) = self.source_of(&class.name) else { continue };
            let file = format!("{}.class", class.name);
            for (at, source) in sources.iter().enumerate().skip(first) {
                if !source.entry.own && source.resource(&file).is_some() {
                    self.hashes[at].plus(hidden_by(key_of(&file), 0));
                }
            }
        }
    }

    /// The first dependency that has a class.
    pub fn source_of(&self, class: &str) -> Option<usize> {
        self.source_of_key(key_of(class))
    }

    pub fn source_of_key(&self, class: u64) -> Option<usize> {
        self.classes.get(&class).map(|first| first.source)
    }

    pub fn hash(&self, source: usize) -> u64 {
        self.hashes[source].0
    }
}

fn hidden_by(file: u64, content: u64) -> Hash {
    Hash(2).word(file).word(content)
}
