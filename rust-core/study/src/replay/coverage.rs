//! The probes that a build hit, as far as a JaCoCo report of the project would count them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsStr;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsr_bytecode::Class;
use tsr_jacoco::{Block, Blocks};

use super::tree::Tree;

/// The probes of each class, which goes by its name, its id and its data's folder. Each module has
/// a folder, in which each fork may have a file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Coverage(BTreeMap<String, BTreeSet<usize>>);

impl Coverage {
    /// `None` if none of the files that a build `added` has data on a class of the project.
    pub fn read(added: &[PathBuf], compiled: &Tree) -> Option<Coverage> {
        let (mut classes, mut coverage) = (MainClasses::of(compiled), Coverage::default());
        for path in added.iter().filter(|path| path.is_file()) {
            let Ok(file) = File::open(path) else { continue };
            let folder = path.parent().unwrap_or(path).display();
            // Any other file fails at its first byte. A JVM that is killed leaves half a block.
            for block in Blocks::new(BufReader::new(file)).map_while(Result::ok) {
                if let Block::Class { id, name, probes } = block
                    && classes.have(&name, id)
                {
                    let hit = (0..probes.len()).filter(|&probe| probes[probe]);
                    coverage.0.entry(format!("{name}\t{id:x}\t{folder}")).or_default().extend(hit);
                }
            }
        }
        Some(coverage).filter(|coverage| !coverage.0.is_empty())
    }

    /// The probes that only one of the two hit.
    pub fn against(&self, other: &Coverage) -> Coverage {
        let none = BTreeSet::new();
        let differing = self.0.keys().chain(other.0.keys()).map(|class| {
            let [ours, theirs] = [self, other].map(|it| it.0.get(class).unwrap_or(&none));
            (class.clone(), ours ^ theirs)
        });
        Coverage(differing.filter(|(_, probes)| !probes.is_empty()).collect())
    }

    pub fn add(&mut self, other: Coverage) {
        for (class, probes) in other.0 {
            self.0.entry(class).or_default().extend(probes);
        }
    }

    /// The names of the classes that have a probe which `other` lacks.
    pub fn classes_beyond(&self, other: &Coverage) -> Vec<String> {
        let beyond = (self.0.iter())
            .filter(|(class, probes)| other.0.get(*class).is_none_or(|it| !probes.is_subset(it)));
        let names =
            beyond.filter_map(|(class, _)| Some(class.split_once('\t')?.0.replace('/', ".")));
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// JaCoCo's agent also records libraries, tests, and classes that another agent has rewritten.
struct MainClasses<'a> {
    by_file_name: HashMap<&'a OsStr, Vec<&'a Path>>,
    /// `None` for a class file that cannot be read, which may be any class.
    classes: HashMap<&'a Path, Option<Class>>,
}

impl<'a> MainClasses<'a> {
    fn of(compiled: &'a Tree) -> Self {
        let mut by_file_name: HashMap<_, Vec<_>> = HashMap::new();
        for path in compiled.paths() {
            by_file_name.entry(path.file_name().unwrap_or_default()).or_default().push(path);
        }
        MainClasses { by_file_name, classes: HashMap::new() }
    }

    fn have(&mut self, name: &str, id: u64) -> bool {
        let file = PathBuf::from(format!("{name}.class"));
        let is_main = |path: &Path| {
            let root = path.ancestors().nth(file.components().count()).and_then(Path::file_name);
            root.is_some_and(|root| !root.to_string_lossy().to_lowercase().contains("test"))
        };
        let namesakes = self.by_file_name.get(file.file_name().unwrap_or_default());
        let mut own =
            namesakes.into_iter().flatten().filter(|it| it.ends_with(&file) && is_main(it));
        own.any(|path| {
            let class = self.classes.entry(path).or_insert_with(|| class_in(path));
            // Reports leave out the classes that a compiler adds, such as those of switches.
            class.as_ref().is_none_or(|it| it.jacoco_id == id && it.probes() > 0)
        })
    }
}

fn class_in(file: &Path) -> Option<Class> {
    tsr_bytecode::digest(&[&std::fs::read(file).ok()?]).pop()?.ok()
}
