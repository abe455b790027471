//! What changed on disk during a run: by the traced JVM, which tells what was there before, or by
//! someone else, which leaves in doubt what the tests saw.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::UNIX_EPOCH;

use foldhash::HashMap;
use tsr_impact::input::{ABSENT, UNKNOWN};
use tsr_impact::trace::{PathId, PathInStore, WrittenPath};

use super::Context;
use super::events::Event;
use crate::today::{disk, leftovers};

/// All paths are plain.
pub struct Changes<'a> {
    context: &'a Context<'a>,
    before: HashMap<PathBuf, Before>,
    /// For each folder, the paths in it that are in `before`.
    by_folder: HashMap<PathBuf, Vec<PathBuf>>,
    written: HashMap<PathBuf, PathId>,
}

/// A path before the JVM first changed it.
pub struct Before {
    pub exists: u64,
    pub content: u64,
    pub permissions: u64,
    /// Also if the change kept its content, as an append does.
    pub was_read: bool,
}

/// The paths that the JVMs of a run changed, each with whether they also made it.
#[derive(Default)]
pub struct Left {
    paths: Mutex<HashMap<PathBuf, bool>>,
    trees: Mutex<HashMap<PathBuf, bool>>,
}

impl Left {
    pub fn add(&self, changes: &Changes) {
        let [mut left, mut trees] =
            [&self.paths, &self.trees].map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
        let today = changes.context.today;
        for path in changes.written.keys().filter(|path| today.exemptions.of_path(path).is_none()) {
            if !trees.keys().any(|tree| path.starts_with(tree))
                && let Some(tree) = today.tree_around(path).filter(|it| !changes.is_made_up(it))
            {
                let is_made = changes.is_created(&tree);
                trees.insert(tree, is_made);
            }
            // Most were temporary, and have gone again.
            if !changes.is_created(path) || path.exists() && !changes.is_made_up(path) {
                for path in path.ancestors().take(2) {
                    *left.entry(path.into()).or_default() |= changes.is_created(path);
                }
            }
        }
    }

    /// If that fails, the next run only finds nothing as the tests left it.
    pub fn save(self, context: &Context) {
        let run = context.started.duration_since(UNIX_EPOCH).map_or(0, |it| it.as_nanos() as u64);
        let mut leftovers = context.start.leftovers.clone();
        let origin = |is_made| if is_made { leftovers::MADE } else { run };
        let [paths, trees] = [self.paths, self.trees]
            .map(|it| it.into_inner().unwrap_or_else(PoisonError::into_inner));
        paths.into_iter().for_each(|(path, is_made)| leftovers.note(path, origin(is_made)));
        trees
            .into_iter()
            .for_each(|(folder, is_made)| leftovers.note_tree(folder, origin(is_made)));
        let _ = leftovers.write(&context.today.leftovers_file);
    }
}

impl<'a> Changes<'a> {
    pub fn new(context: &'a Context<'a>) -> Changes<'a> {
        let (before, by_folder, written) = Default::default();
        Changes { context, before, by_folder, written }
    }

    pub fn note_before(&mut self, event: &Event) {
        let (exists, content) = match event.state.as_str() {
            "absent" => (ABSENT, ABSENT),
            "file" => (disk::FILE, disk::present(tsr_classpath::checksum(event.crc, event.size))),
            _ => (disk::FOLDER, UNKNOWN),
        };
        let path = self.context.today.places.plain(event.name.as_ref());
        self.by_folder.entry(path.parent().unwrap_or(&path).into()).or_default().push(path.clone());
        let permissions = match event.number {
            _ if exists == ABSENT => ABSENT,
            0 => UNKNOWN,
            mode => disk::permissions(mode),
        };
        let before = Before { exists, content, permissions, was_read: event.read };
        self.before.entry(path).or_insert(before);
    }

    pub fn note_write(&mut self, slot: &Event) {
        let next = PathId(self.written.len() as u32);
        self.written.entry(self.context.today.places.plain(slot.name.as_ref())).or_insert(next);
    }

    /// By their numbers.
    pub fn written_paths(&self) -> Vec<WrittenPath> {
        let today = self.context.today;
        let mut paths = Vec::from_iter(self.written.keys().map(|_| WrittenPath::default()));
        for (path, number) in &self.written {
            let is_left = !self.is_created(path) || path.is_file() && !self.is_made_up(path);
            let lasts = is_left && today.exemptions.of_path(path).is_none();
            paths[number.0 as usize] = WrittenPath { name: today.places.name(path), lasts };
        }
        paths
    }

    pub fn made(&self) -> Vec<PathInStore> {
        let is_left = |path: &&PathBuf| self.is_created(path) && path.symlink_metadata().is_ok();
        self.written_by_tests().filter(is_left).map(|path| self.in_store(path)).collect()
    }

    pub fn altered(&self) -> Vec<PathInStore> {
        let altered = self.written_by_tests().filter(|it| !self.is_created(it) && !it.is_dir());
        altered.map(|path| self.in_store(path)).collect()
    }

    fn written_by_tests(&self) -> impl Iterator<Item = &PathBuf> {
        self.written.keys().filter(|path| self.context.today.exemptions.of_path(path).is_none())
    }

    fn in_store(&self, path: &Path) -> PathInStore {
        let tree = self.context.today.tree_around(path);
        let store = tree.unwrap_or_else(|| path.parent().unwrap_or(path).into());
        PathInStore { path: path.into(), store }
    }

    /// The number of a path that the JVM wrote to.
    pub fn written(&self, path: &Path) -> Option<PathId> {
        self.written.get(path).copied()
    }

    pub fn before(&self, path: &Path) -> Option<&Before> {
        self.before.get(path)
    }

    pub fn is_created(&self, path: &Path) -> bool {
        path.ancestors().any(|path| self.before(path).is_some_and(|it| it.exists == ABSENT))
    }

    /// Whether a name on the way to a new path looks like one that no later run will use again.
    pub fn is_made_up(&self, path: &Path) -> bool {
        let is_random = |name: String| {
            let mut runs = name.split(|it: char| !it.is_ascii_hexdigit());
            runs.any(|run| {
                run.len() >= 8 || run.matches(|it: char| it.is_ascii_digit()).count() >= 5
            })
        };
        path.ancestors().take_while(|it| self.is_created(it)).map(disk::name_of).any(is_random)
    }

    /// Whether the JVM changed a path, or what it lists.
    pub fn has_changed(&self, path: &Path) -> bool {
        self.before.contains_key(path) || self.by_folder.contains_key(path)
    }

    pub fn is_newer(&self, path: &Path) -> bool {
        path.metadata().and_then(|it| it.modified()).is_ok_and(|time| time > self.context.started)
    }

    pub fn listing_before(&self, folder: &Path) -> u64 {
        if let Some(names) = self.context.start.names.get(folder) {
            return disk::listing(Some(names.clone()));
        }
        let mut names = disk::names(folder);
        let Some(changed) = self.by_folder.get(folder) else {
            return if self.is_newer(folder) { UNKNOWN } else { disk::listing(names) };
        };
        for path in changed {
            let (names, name) = (names.get_or_insert_default(), disk::name_of(path));
            if self.before[path].exists == ABSENT {
                names.remove(&name)
            } else {
                names.insert(name)
            };
        }
        disk::listing(names)
    }

    /// Whether someone else may have removed it from the sources.
    pub fn was_removed(&self, path: &Path) -> bool {
        let Some(folder) = path.parent() else { return false };
        match self.context.start.names.get(folder) {
            Some(names) => names.contains(&disk::name_of(path)),
            None => {
                self.context.today.is_source(folder)
                    && !self.by_folder.contains_key(folder)
                    && self.is_newer(folder)
            }
        }
    }
}
