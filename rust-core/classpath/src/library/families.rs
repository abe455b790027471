//! Finds and parses the families of the dependencies: each top-level class with its `$` classes,
//! and with the variants that a multi-release jar has of them.

use std::collections::BTreeMap;

use foldhash::HashMap;
use tsr_bytecode::{Hash, LibraryClass, key_of};

use crate::ClassPath;

use crate::own::opaque;
use crate::source::{Source, class_in, family_key};

/// The first dependency that has each family, by [`key_of`] its name.
pub struct Index(HashMap<u64, Place>);

#[derive(Clone, Copy)]
pub struct Place {
    pub source: usize,
    /// Of the family's files there, and of the jar's packaging.
    pub checksum: u64,
}

pub struct Family {
    pub place: Place,
    /// Each with a hash of the folder that holds its variant.
    pub classes: Vec<(u64, LibraryClass)>,
}

impl Index {
    pub fn of(sources: &[Source]) -> Index {
        let mut places = HashMap::default();
        for (at, source) in sources.iter().enumerate() {
            source.each_listed(|file| {
                let Some(key) = family_key(file.name) else { return };
                let place =
                    places.entry(key).or_insert(Place { source: at, checksum: source.packaging() });
                if place.source == at {
                    place.checksum = place.checksum.wrapping_add(Hash(file.key).word(file.hash).0);
                }
            });
        }
        Index(places)
    }

    pub fn get(&self, family: &str) -> Option<Place> {
        self.0.get(&key_of(family)).copied()
    }
}

impl ClassPath {
    /// None also if it cannot be read.
    pub(crate) fn library_family(&self, family: &str) -> Option<Family> {
        let place = self.library_place(family)?;
        let source = &self.sources[place.source];
        let names = source.family_files().get(&key_of(family))?;
        let files = source.files(names).ok()?;
        let mut by_variant: BTreeMap<&str, (Vec<&str>, Vec<&[u8]>)> = BTreeMap::new();
        for (file, bytes) in names.iter().zip(&files) {
            let (class, _) = class_in(file)?;
            let variant =
                by_variant.entry(&file[..file.len() - class.len() - ".class".len()]).or_default();
            variant.0.push(class);
            variant.1.push(bytes);
        }
        let mut classes = Vec::new();
        for (variant, (names, files)) in by_variant {
            for ((parsed, name), bytes) in
                tsr_bytecode::library(&files).into_iter().zip(names).zip(files)
            {
                let by_bytes =
                    || LibraryClass { class: opaque(name, bytes), ..LibraryClass::default() };
                classes.push((
                    key_of(variant),
                    parsed.ok().filter(|it| it.class.name == name).unwrap_or_else(by_bytes),
                ));
            }
        }
        Some(Family { place, classes })
    }

    /// None if no dependency has the family, or if the project's own classes now hide it.
    pub(crate) fn library_place(&self, family: &str) -> Option<Place> {
        let index = self.library_index.get_or_init(|| Index::of(&self.sources));
        index.get(family).filter(|_| self.class(family).is_none())
    }
}
