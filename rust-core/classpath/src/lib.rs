//! Reads a class path, and hashes its classes, resources and jars by their content.

mod cache;
mod dependencies;
mod dispatch;
mod file_hash;
mod jar;
mod jdk;
mod library;
mod manifest;
mod own;
mod packaging;
mod resources;
mod source;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use tsr_bytecode::{Class, FORMAT, Links, Memo};
use tsr_bytecode::{Hash, family_of};

use dependencies::Dependencies;
use dispatch::Outlines;
pub use file_hash::{checksum, file_hash, hash_file};
pub use library::{ClassUse, Difference, Usage, changed_methods};
use own::OwnClasses;
pub use packaging::Agent;
use source::Source;

/// A folder or jar on the class path. One that is missing is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathEntry {
    pub path: PathBuf,
    /// It holds the build's own classes, which are hashed by method.
    pub own: bool,
    /// It holds test classes.
    pub test: bool,
    /// What it is called on any machine.
    pub id: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {path} on the class path: {source}; build or download it again")]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {path}: {source}; make its folder writable, or free some space")]
    Write { path: PathBuf, source: io::Error },
}

impl Error {
    fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Error::Read { path: path.into(), source }
    }
}

/// Class names are internal (`p/A$B`), and resource names have no leading slash.
pub struct ClassPath {
    sources: Vec<Source>,
    own: OwnClasses,
    dependencies: Dependencies,
    outlines: Outlines,
    library_index: OnceLock<library::families::Index>,
    library_truths: library::Truths,
    library_statics: OnceLock<BTreeMap<String, Class>>,
}

impl ClassPath {
    /// Without `java_home`, [`ClassPath::dispatch`] changes with every new member. `cache` is a
    /// file of [`ClassPath::save_cache`]; one that is missing or damaged only costs time.
    pub fn read(
        entries: &[PathEntry],
        java_home: Option<&Path>,
        cache: Option<&Path>,
    ) -> Result<ClassPath, Error> {
        let (sources, stored) =
            rayon::join(|| Source::read_all(entries), || cache.and_then(cache::load));
        let sources = sources?;
        let (families, dependencies) = rayon::join(
            || own::read_families(&sources, stored.as_ref()),
            || Dependencies::of(&sources),
        );
        let mut dependencies = dependencies;
        let own = OwnClasses::new(families?, &dependencies, stored);
        dependencies.note_hidden(&sources, (0..own.len()).map(|number| own.class(number)));
        let outlines = Outlines::new(java_home, own.len());
        let (library_index, library_truths, library_statics) = Default::default();
        Ok(ClassPath {
            sources,
            own,
            dependencies,
            outlines,
            library_index,
            library_truths,
            library_statics,
        })
    }

    /// Stores the digests of the own classes, unless they all came from this file.
    pub fn save_cache(&self, path: &Path) -> Result<(), Error> {
        if self.own.came_from(path) {
            return Ok(());
        }
        let families = self.own.families().iter().map(|it| (it.content, &it.classes[..]));
        cache::save(path, &Vec::from_iter(families))
            .map_err(|source| Error::Write { path: path.into(), source })
    }

    /// An own class, by its name or stable name. None if an earlier dependency hides it.
    pub fn class(&self, name: &str) -> Option<&Class> {
        self.own.find(name).map(|number| self.own.class(number))
    }

    /// The own classes that aren't hidden, each with whether its entry holds tests.
    pub fn classes(&self) -> impl Iterator<Item = (&Class, bool)> {
        let is_test = |number| self.sources[self.own.source(number)].entry.test;
        (0..self.own.len()).map(move |number| (self.own.class(number), is_test(number)))
    }

    /// What an own class names. Its family is parsed on first use, so ask in parallel for many.
    /// None also if its files have changed since they were read.
    pub fn links(&self, name: &str) -> Option<&Links> {
        self.own.links(self.own.find(name)?, &self.sources)
    }

    /// A hash of the bytes of all own class files, and of the dependencies.
    pub fn content(&self) -> u64 {
        let own =
            self.own.families().iter().fold(Hash(1), |hash, family| hash.word(family.content));
        self.jars().fold(own, |hash, (_, jar)| hash.word(jar)).0
    }

    /// A hash of the bytes of each family of own classes, by its top-level class.
    pub fn families(&self) -> BTreeMap<String, u64> {
        let mut families = BTreeMap::<String, u64>::new();
        for family in self.own.families() {
            let hash = families.entry(family_of(family.first_class()).into()).or_default();
            *hash = Hash(*hash).word(family.content).0;
        }
        families
    }

    /// Whether the entry at `path` has the first copy of a resource, or none, as all others do.
    /// None if it is not on the class path.
    pub fn is_first_with(&self, path: &Path, resource: &str) -> Option<bool> {
        let at = self.position(path)?;
        let first = self.sources.iter().position(|source| source.resource(resource).is_some());
        Some(first.is_none_or(|first| first == at))
    }

    /// A hash of what decides which member a call on an own class reaches; 0 for other classes.
    pub fn dispatch(&self, name: &str) -> u64 {
        self.own.find(name).map_or(0, |number| dispatch::hash(self, number))
    }

    /// The [`file_hash`] of the first copy, or a hash of `all` copies in order. It is 0 only if
    /// there is none, so an empty file has another. Of a directory, a folder only tells that it
    /// exists, and a jar the names beneath it.
    pub fn resource(&self, name: &str, all: bool) -> u64 {
        let mut copies = self.sources.iter().filter_map(|source| source.resource(name));
        let Some(first) = copies.next() else { return 0 };
        if all { copies.fold(Hash(1).word(first), Hash::word).0 } else { first.max(1) }
    }

    /// Whether any entry has this class.
    pub fn has_class(&self, name: &str) -> bool {
        self.class(name).is_some_and(|class| class.name == name)
            || self.dependencies.source_of(name).is_some()
    }

    /// The id and hash of the dependency at `path`: a jar, or a folder that isn't own.
    pub fn jar(&self, path: &Path) -> Option<(&str, u64)> {
        self.dependency(self.position(path)?)
    }

    pub fn has_entry(&self, path: &Path) -> bool {
        self.position(path).is_some()
    }

    fn position(&self, path: &Path) -> Option<usize> {
        let given = || self.sources.iter().position(|source| source.entry.path == path);
        let real = || {
            let path = path.canonicalize().ok()?;
            self.sources.iter().position(|source| source.real_path() == path)
        };
        given().or_else(real)
    }

    /// The hash of the entries of an own jar, whose bytes differ in each build.
    pub fn own_jar(&self, path: &Path) -> Option<u64> {
        let is_at = |source: &Source| source.entry.path == path || source.real_path() == path;
        let is_it = |source: &&Source| source.entry.own && is_at(source);
        self.sources.iter().find(is_it)?.entries_hash()
    }

    /// The id and hash of each dependency, in order.
    pub fn jars(&self) -> impl Iterator<Item = (&str, u64)> {
        (0..self.sources.len()).filter_map(|source| self.dependency(source))
    }

    fn dependency(&self, source: usize) -> Option<(&str, u64)> {
        let entry = &self.sources[source].entry;
        (!entry.own).then(|| (entry.id.as_str(), self.dependencies.hash(source)))
    }

    /// The resource name of a normalised path within a folder of the class path, existing or not.
    pub fn locate(&self, path: &Path) -> Option<String> {
        self.sources.iter().find_map(|source| source.locate(path))
    }
}
