//! Compares two releases of a library as a whole. That is for people to read, and decides nothing.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use tsr_bytecode::{family_of, key_of};

use crate::source::class_in;
use crate::{ClassPath, PathEntry};

/// How many methods were edited, added or removed. None unless both jars can be read.
pub fn changed_methods(old: &Path, new: &Path) -> Option<usize> {
    let read = |path: &Path| {
        let entry = PathEntry { path: path.into(), own: false, test: false, id: String::new() };
        ClassPath::read(&[entry], None, None).ok().filter(|_| path.is_file())
    };
    let (old, new) = (read(old)?, read(new)?);
    let files = [&old, &new].map(|it| it.sources[0].family_files().values().flatten());
    let classes = files.into_iter().flatten().filter_map(|file| class_in(file));
    let mut families: HashSet<&str> = classes.map(|(class, _)| family_of(class)).collect();
    let checksum = |path: &ClassPath, family| path.library_place(family).map(|it| it.checksum);
    families.retain(|family| checksum(&old, family) != checksum(&new, family));
    let changed_in = |family: &str| {
        let (then, now) = (old.methods_of(family), new.methods_of(family));
        let removed = then.keys().filter(|&method| !now.contains_key(method)).count();
        removed + now.iter().filter(|&(method, hash)| then.get(method) != Some(hash)).count()
    };
    Some(Vec::from_iter(families).into_par_iter().map(changed_in).sum())
}

impl ClassPath {
    /// The hash of each method's code, by its variant, class and key.
    fn methods_of(&self, family: &str) -> HashMap<[u64; 3], u64> {
        let mut methods = HashMap::default();
        for (variant, parsed) in self.library_family(family).into_iter().flat_map(|it| it.classes) {
            let class = key_of(&parsed.class.stable_name);
            methods
                .extend(parsed.class.methods.iter().map(|it| ([variant, class, it.key], it.hash)));
        }
        methods
    }
}
