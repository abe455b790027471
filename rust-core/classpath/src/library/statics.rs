//! The classes of libraries in whose static fields one test can leave something for another.
//!
//! A library's own caches change all the time, and no test can tell. What a test can tell is what
//! it sets: a default, a registry, a clock. So the classes are watched whose static state the
//! project's code reaches, and those of the same jar to which these hand on.

use std::collections::BTreeMap;

use rayon::prelude::*;
use tsr_bytecode::{Class, family_of};

use crate::ClassPath;

impl ClassPath {
    /// By name.
    pub fn watched_library_classes(&self) -> &BTreeMap<String, Class> {
        self.library_statics.get_or_init(|| {
            let mut watched = BTreeMap::new();
            let mut next =
                Vec::from_iter(self.classes().flat_map(|(class, _)| &class.static_owners).cloned());
            for _direct_then_handed_on in 0..2 {
                next.retain(|name| {
                    !watched.contains_key(name) && self.library_place(family_of(name)).is_some()
                });
                next.sort_unstable();
                next.dedup();
                let found: Vec<Class> =
                    next.par_iter().flat_map_iter(|name| self.with_superclasses(name)).collect();
                next = found
                    .iter()
                    .flat_map(|class| {
                        let source = self.dependencies.source_of(&class.name);
                        class
                            .static_owners
                            .iter()
                            .filter(move |it| self.dependencies.source_of(it) == source)
                            .cloned()
                    })
                    .collect();
                watched.extend(found.into_iter().map(|class| (class.name.clone(), class)));
            }
            watched.retain(|_, class: &mut Class| class.has_static_state);
            watched
        })
    }

    /// Code may name a static field by a class that inherits it.
    fn with_superclasses(&self, name: &str) -> Vec<Class> {
        let digest = |name: &str| {
            let source = &self.sources[self.dependencies.source_of(name)?];
            let bytes = source.files(&[format!("{name}.class")]).ok()?.pop()?;
            tsr_bytecode::digest(&[&bytes]).pop()?.ok()
        };
        let lineage =
            std::iter::successors(digest(name), |class| digest(class.supertypes.first()?));
        lineage.take(tsr_bytecode::MAX_DEPTH as usize).collect()
    }
}
