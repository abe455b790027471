//! The build's own classes: read by family, digested, and found by name.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use foldhash::HashMap;
use rayon::prelude::*;
use tsr_bytecode::{Class, Hash, Links, family_of, key_of};
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;
use crate::cache::Stored;
use crate::dependencies::Dependencies;
use crate::source::{Source, class_in};

pub struct FamilyFiles {
    source: usize,
    files: Vec<String>,
    /// A hash of the files' names and bytes.
    pub content: u64,
    /// For each file, none if it is not where its name says.
    pub classes: Vec<Option<Class>>,
    was_stored: bool,
    links: OnceLock<Vec<Links>>,
}

impl FamilyFiles {
    pub fn first_class(&self) -> &str {
        class_in(&self.files[0]).map_or("", |(name, _)| name)
    }
}

fn family_name(file: &str) -> &str {
    family_of(file.strip_suffix(".class").unwrap_or(file))
}

fn content(names: &[String], files: &[Vec<u8>]) -> u64 {
    let add = |hash: Hash, (name, bytes): (&String, &Vec<u8>)| {
        hash.bytes(name.as_bytes()).word(xxh3_64(bytes))
    };
    names.iter().zip(files).fold(Hash(1), add).0
}

fn slices(files: &[Vec<u8>]) -> Vec<&[u8]> {
    files.iter().map(Vec::as_slice).collect()
}

/// In the order of the class path, and within an entry with the variants last.
pub fn read_families(
    sources: &[Source],
    stored: Option<&Stored>,
) -> Result<Vec<FamilyFiles>, Error> {
    let stored = stored.map(Stored::index).unwrap_or_default();
    let mut files = Vec::new();
    for (at, source) in sources.iter().enumerate() {
        let place = |file| (at, str::starts_with(file, "META-INF/"), family_name(file));
        files.extend(source.own_classes().into_iter().map(|file| (place(file), file)));
    }
    files.par_sort_unstable();
    let families: Vec<_> = files.chunk_by(|a, b| a.0 == b.0).collect();
    let read = |family: &[((usize, bool, &str), &str)]| {
        let (source, ..) = family[0].0;
        let files: Vec<String> = family.iter().map(|file| file.1.into()).collect();
        let path = &sources[source].entry.path;
        let bytes = sources[source].files(&files).map_err(Error::reading(path))?;
        let content = content(&files, &bytes);
        let known = stored.classes(content).filter(|classes| classes.len() == files.len());
        let was_stored = known.is_some();
        let classes = known.unwrap_or_else(|| digest(&files, &bytes));
        Ok(FamilyFiles { source, files, content, classes, was_stored, links: OnceLock::new() })
    };
    families.into_par_iter().map(read).collect()
}

fn digest(names: &[String], files: &[Vec<u8>]) -> Vec<Option<Class>> {
    let classes = tsr_bytecode::digest(&slices(files)).into_iter().zip(names).zip(files);
    let placed = classes.map(|((class, file), bytes)| {
        let (name, _) = class_in(file)?;
        Some(class.unwrap_or_else(|_| opaque(name, bytes))).filter(|class| class.name == name)
    });
    placed.collect()
}

/// A class that cannot be parsed, though a JVM may load it. All of it changes with any byte.
pub fn opaque(name: &str, bytes: &[u8]) -> Class {
    let hash = xxh3_64(bytes);
    Class {
        name: name.into(),
        stable_name: name.into(),
        is_concrete: true,
        may_hold_tests: true,
        header: hash,
        fixture: hash,
        fields_hash: hash,
        methods_hash: hash,
        container_methods: hash,
        scanned: hash,
        unreflected: hash,
        whole: hash,
        ..Class::default()
    }
}

/// A class that no other hides.
struct Visible {
    family: usize,
    file: usize,
    /// It takes the place of the family's digest, which is stored as it is.
    amended: Option<Box<Class>>,
}

/// Classes are numbered from 0.
pub struct OwnClasses {
    families: Vec<FamilyFiles>,
    visible: Vec<Visible>,
    /// By [`key_of`] the name and the stable name.
    numbers: HashMap<u64, usize>,
    /// The cache file that holds all of these families.
    origin: Option<PathBuf>,
}

impl OwnClasses {
    pub fn new(
        families: Vec<FamilyFiles>,
        dependencies: &Dependencies,
        stored: Option<Stored>,
    ) -> Self {
        let (mut visible, mut numbers) = (Vec::<Visible>::new(), HashMap::default());
        for (at, family) in families.iter().enumerate() {
            for (file, class) in family.classes.iter().enumerate() {
                let Some(class) = class else { continue };
                if dependencies.source_of(&class.name).is_some_and(|first| first < family.source) {
                    continue;
                }
                let number = *numbers.entry(key_of(&class.name)).or_insert(visible.len());
                if number == visible.len() {
                    let mut new = Visible { family: at, file, amended: None };
                    // Two entries may each have a part of one family.
                    if *numbers.entry(key_of(&class.stable_name)).or_insert(number) != number {
                        new.amend(&families).stable_name = class.name.clone();
                    }
                    visible.push(new);
                }
                let is_variant = class_in(&family.files[file]).is_some_and(|found| found.1);
                if is_variant && families[visible[number].family].source == family.source {
                    let variant = Hash(class.whole).bytes(family.files[file].as_bytes());
                    let base = visible[number].amend(&families);
                    base.header = variant.word(base.header).0;
                    base.whole = variant.word(base.whole).0;
                }
            }
        }
        let is_complete = families.iter().all(|family| family.was_stored);
        let origin = stored.filter(|_| is_complete).map(|stored| stored.path);
        OwnClasses { families, visible, numbers, origin }
    }

    pub fn len(&self) -> usize {
        self.visible.len()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(&key_of(name)).copied()
    }

    pub fn class(&self, number: usize) -> &Class {
        let visible = &self.visible[number];
        visible.amended.as_deref().unwrap_or_else(|| visible.digest(&self.families))
    }

    pub fn source(&self, number: usize) -> usize {
        self.families[self.visible[number].family].source
    }

    pub fn links(&self, number: usize, sources: &[Source]) -> Option<&Links> {
        let Visible { family, file, .. } = self.visible[number];
        let family = &self.families[family];
        let parse = || match sources[family.source].files(&family.files) {
            Ok(bytes) if content(&family.files, &bytes) == family.content => {
                tsr_bytecode::links(&slices(&bytes))
                    .into_iter()
                    .map(Result::unwrap_or_default)
                    .collect()
            }
            _ => Vec::new(),
        };
        family.links.get_or_init(parse).get(file)
    }

    pub fn families(&self) -> &[FamilyFiles] {
        &self.families
    }

    pub fn came_from(&self, cache: &Path) -> bool {
        self.origin.as_deref() == Some(cache)
    }
}

impl Visible {
    fn digest<'a>(&self, families: &'a [FamilyFiles]) -> &'a Class {
        families[self.family].classes[self.file].as_ref().expect("only classes become visible")
    }

    fn amend(&mut self, families: &[FamilyFiles]) -> &mut Class {
        let digest = self.digest(families);
        self.amended.get_or_insert_with(|| Box::new(digest.clone()))
    }
}
