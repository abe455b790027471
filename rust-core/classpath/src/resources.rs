//! Lists what the build's own entries hold besides classes.

use std::collections::BTreeMap;

use tsr_bytecode::Hash;

use crate::file_hash::MANIFEST;
use crate::source::is_maven_descriptor;
use crate::{ClassPath, Error};

impl ClassPath {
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
