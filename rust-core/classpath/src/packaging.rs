//! What jars do to a JVM apart from their classes and resources: by their manifests, as modules,
//! and as agents.

use std::collections::BTreeMap;
use std::path::Path;

use tsr_bytecode::Hash;

use crate::ClassPath;
use crate::file_hash::is_module_info;
use crate::manifest::of_headers;
use crate::source::{Source, class_in};

/// What a jar says of itself as an agent.
pub struct Agent<'a> {
    pub main_class: &'a str,
    pub version: &'a str,
    /// Of all that it may act on unseen. Its classes are followed as a library's are.
    pub hash: u64,
}

impl ClassPath {
    /// A hash of the titles, versions and vendors that manifests give a package, or 0. With it comes
    /// the first dependency that has the package.
    pub fn manifests(&self, package: &str) -> (u64, &str) {
        let holding = || {
            self.sources
                .iter()
                .filter_map(|it| Some((it, it.jar().filter(|jar| jar.has_directory(package))?)))
        };
        let dependency =
            holding().find(|(source, _)| !source.entry.own).map_or("", |(it, _)| &it.entry.id);
        (of_headers(holding().flat_map(|(_, jar)| jar.manifest.about_packages())), dependency)
    }

    /// A hash of what the manifests of own jars switch on, and of what can keep a modular project's
    /// JVM from starting. Most projects have neither, and then it is 0.
    pub fn switches(&self) -> u64 {
        let own = || self.sources.iter().filter(|it| it.entry.own);
        let is_modular = own().any(|it| it.resource("module-info.class").is_some());
        let switches = own().filter_map(Source::jar).flat_map(|jar| {
            let is_automatic = is_modular && jar.item("module-info.class").is_none();
            jar.manifest.switches(jar.has_directory("META-INF/versions"), is_automatic)
        });
        of_headers(switches).wrapping_add(if is_modular { self.modules() } else { 0 })
    }

    /// The descriptors and names of the dependencies, and the packages that several of them have.
    fn modules(&self) -> u64 {
        let (mut hash, mut packages) = (Hash(0), BTreeMap::<&str, (usize, bool)>::new());
        for (at, source) in self.sources.iter().enumerate().filter(|(_, it)| !it.entry.own) {
            let name = source.jar().and_then(|jar| jar.manifest.value("automatic-module-name"));
            name.into_iter().for_each(|name| hash.plus(Hash(1).bytes(name.as_bytes())));
            source.each_listed(|file| {
                match class_in(file.name).and_then(|(class, _)| class.rsplit_once('/')) {
                    _ if is_module_info(file.name) => hash.plus(Hash(2).word(file.hash)),
                    Some((package, _)) => {
                        let (first, is_split) = packages.entry(package).or_insert((at, false));
                        *is_split |= *first != at;
                    }
                    None => {}
                }
            });
        }
        let split = packages.into_iter().filter(|(_, (_, is_split))| *is_split);
        split.fold(hash, |hash, (package, _)| hash.bytes(package.as_bytes())).0
    }

    /// None unless the jar at `path` is on the class path.
    pub fn agent(&self, path: &Path) -> Option<Agent<'_>> {
        let source = &self.sources[self.position(path)?];
        let jar = source.jar()?;
        // The JVM loads from the boot class path without a loader that could be followed.
        let is_followed = !source.entry.own && jar.manifest.value("boot-class-path").is_none();
        let is_passive = |name: &str| {
            name.ends_with(".class")
                || name.starts_with("META-INF/") && !name.starts_with("META-INF/services/")
        };
        let files = jar.items().filter(|(name, _)| !(is_followed && is_passive(name)));
        Some(Agent {
            main_class: jar.manifest.value("premain-class").unwrap_or_default(),
            version: jar.manifest.value("implementation-version").unwrap_or_default(),
            hash: files
                .fold(Hash(of_headers(jar.manifest.about_agent())), |hash, (_, it)| {
                    hash.word(it.key).word(it.hash)
                })
                .0,
        })
    }
}
