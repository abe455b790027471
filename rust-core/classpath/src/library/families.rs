//! Finds and parses the families of the dependencies: each top-level class with its `$` classes,
//! and with the variants that a multi-release jar has of them.

use std::collections::BTreeMap;

use foldhash::HashMap;
use tsr_bytecode::{Hash, LibraryClass, family_of, key_of};

use crate::ClassPath;
use crate::file_hash::is_module_info;
use crate::own::opaque;
use crate::source::{Source, class_in};

/// The first dependency that has each family, by [`key_of`] its name.
pub struct Index(HashMap<u64, Place>);

#[derive(Clone, Copy)]
pub struct Place {
    pub source: usize,
    /// Of the family's files there, and of the jar's packaging.
    pub checksum: u64,
}

/// The names of one dependency's class files, by [`key_of`] their family.
pub type Files = HashMap<u64, Vec<String>>;

pub struct Family {
    pub place: Place,
    /// Each with a hash of the folder that holds its variant.
    pub classes: Vec<(u64, LibraryClass)>,
}

fn family_key(file: &str) -> Option<u64> {
    let (class, _) = class_in(file).filter(|_| !is_module_info(file))?;
    Some(key_of(family_of(class)))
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

pub fn files_of(source: &Source) -> Files {
    let mut files = Files::default();
    source.each_listed(|file| {
        family_key(file.name)
            .into_iter()
            .for_each(|key| files.entry(key).or_default().push(file.name.into()));
    });
    files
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
