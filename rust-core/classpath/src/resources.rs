//! Reads and lists what the entries hold besides classes.

use std::collections::BTreeMap;

use globset::GlobMatcher;
use tsr_bytecode::Hash;

use crate::file_hash::MANIFEST;
use crate::jar::Jar;
use crate::source::{Source, is_maven_descriptor};
use crate::{ClassPath, Error};

impl ClassPath {
    /// The content of each copy of a resource, in order. One that cannot be read is left out.
    pub fn copies(&self, name: &str) -> impl Iterator<Item = Vec<u8>> {
        let holding = self.sources.iter().filter(|source| source.resource(name).is_some());
        holding.filter_map(|source| source.files(&[name.into()]).ok()?.pop())
    }

    /// A hash of a resource as the dependencies of one id have it.
    pub fn entry(&self, dependency: &str, name: &str) -> u64 {
        let sources = self.sources.iter().filter(|it| !it.entry.own && it.entry.id == dependency);
        sources.filter_map(|source| source.resource(name)).fold(Hash(1), Hash::word).0
    }

    /// A hash of the names in the jars that match a glob, with their order. Folders are seen to be listed.
    pub fn matching(&self, glob: &GlobMatcher) -> u64 {
        let names = self.sources.iter().filter_map(Source::jar).flat_map(Jar::items);
        names
            .filter(|(name, _)| glob.is_match(name))
            .fold(Hash(1), |hash, (_, file)| hash.word(file.key))
            .0
    }

    /// A hash of all own copies of each file that holds no class, by its resource name.
    pub fn own_resources(&self) -> Result<BTreeMap<String, u64>, Error> {
        let mut resources = BTreeMap::new();
        for source in self.sources.iter().filter(|source| source.entry.own) {
            for name in source.file_names().map_err(Error::reading(&source.entry.path))? {
                let is_class = name.strip_suffix(".class").is_some_and(|it| self.has_class(it));
                // An entry may come as a folder in one build, and as a jar in the next.
                let is_packaging = name == MANIFEST || is_maven_descriptor(&name);
                if let Some(copy) =
                    (!is_class && !is_packaging).then(|| source.resource(&name)).flatten()
                {
                    let copies = resources.entry(name).or_insert(1);
                    *copies = Hash(*copies).word(copy).0;
                }
            }
        }
        Ok(resources)
    }
}
