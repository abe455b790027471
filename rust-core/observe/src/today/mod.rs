//! The hash that each input has now.

pub(crate) mod agents;
pub(crate) mod disk;
mod filters;
pub(crate) mod images;
pub(crate) mod leftovers;
pub mod places;
mod platform;
pub(crate) mod resources;
pub(crate) mod settings;
mod sockets;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use elsa::sync::FrozenMap;
use foldhash::{HashMap, HashSet};
use tsr_classpath::{Class, ClassPath, Difference, Links};
pub use tsr_classpath::{Error, PathEntry};
use tsr_impact::input::{
    ABSENT, CONTAINER, Input, Kind, MARKED, SETTINGS, UNKNOWN, hash_of, mixed,
};
use tsr_impact::program::{Classes, Program};

use crate::exemptions::Exemptions;
pub use filters::FILTERS;
use leftovers::Leftovers;
use places::Places;
pub use platform::PUBLIC;
use settings::Settings;

/// What the build will give the test JVM.
#[derive(Default)]
pub struct Setting {
    pub root_dir: PathBuf,
    pub module_dir: PathBuf,
    pub build_dir: PathBuf,
    pub working_dir: PathBuf,
    pub class_path: Vec<PathEntry>,
    pub java: u32,
    pub java_home: Option<PathBuf>,
    pub jvm_arguments: Vec<String>,
    /// Those that are passed otherwise than by `-D`.
    pub properties: BTreeMap<String, String>,
    pub variables: BTreeMap<String, String>,
    pub filters: BTreeMap<String, String>,
    /// The test runner's other settings that bear on outcomes.
    pub runner: BTreeMap<String, String>,
    /// The OS, locale, zone and charset.
    pub machine: BTreeMap<String, String>,
    /// The entries of `tsr.inputs`.
    pub declared: Vec<String>,
    /// The release of what searches for tests.
    pub searcher: String,
    /// The lists of filters that it applies where the build gives none.
    pub default_filters: BTreeMap<String, String>,
    /// Whether it searches dependencies too.
    pub searches_jars: bool,
}

pub struct Today {
    pub(crate) setting: Setting,
    pub(crate) class_path: ClassPath,
    pub(crate) places: Places,
    /// The entries of the class path that are folders.
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) settings: Settings,
    pub(crate) exemptions: Exemptions,
    pub(crate) leftovers: Leftovers,
    pub(crate) leftovers_file: PathBuf,
    culprits: FrozenMap<Input, Box<Input>>,
    /// Several pages may name one large file.
    files: Mutex<HashMap<PathBuf, Arc<OnceLock<u64>>>>,
    jars: HashSet<u64>,
    platform: Vec<Input>,
    filters: filters::Filters,
    /// Whether a resource of the project refers to a stamp of the build.
    refers_to_stamp: OnceLock<bool>,
}

impl Today {
    /// `cache` is a file of digests by content, which spares parsing classes again.
    pub fn read(setting: Setting, cache: &Path) -> Result<Today, Error> {
        let entries = agents::after_class_path(&setting);
        let class_path = ClassPath::read(&entries, setting.java_home.as_deref(), Some(cache))?;
        let temporary = platform::temporary_folder(&setting);
        let places = Places::new(&setting.root_dir, &temporary);
        let leftovers_file = cache.with_extension("left.json");
        let mut today = Today {
            jars: class_path.jars().map(|(_, hash)| hash).collect(),
            folders: setting
                .class_path
                .iter()
                .map(|it| it.path.clone())
                .filter(|it| it.is_dir())
                .collect(),
            settings: Settings::new(&setting, &places),
            exemptions: Exemptions::new(
                places.root(),
                &setting.build_dir.join("tsr"),
                &places.plain(&temporary),
                setting.java_home.as_deref(),
            ),
            leftovers: Leftovers::read(&leftovers_file),
            leftovers_file,
            culprits: FrozenMap::new(),
            filters: filters::Filters::of(&setting, &class_path),
            refers_to_stamp: OnceLock::new(),
            places,
            files: Mutex::default(),
            platform: Vec::new(),
            class_path,
            setting,
        };
        today.platform = platform::inputs(&today);
        Ok(today)
    }

    pub fn save_cache(&self, cache: &Path) -> Result<(), Error> {
        self.class_path.save_cache(cache)
    }

    /// Differs if any class or jar does.
    pub fn content(&self) -> u64 {
        self.class_path.content()
    }

    pub fn has_class(&self, name: &str) -> bool {
        self.class_path.has_class(name)
    }

    /// The classes of libraries whose static fields the agent is to watch.
    pub fn watched_library_classes(&self) -> Vec<String> {
        self.class_path.watched_library_classes().keys().cloned().collect()
    }

    /// The id of each dependency, with a hash of its content.
    pub fn dependencies(&self) -> impl Iterator<Item = (&str, u64)> {
        self.class_path.jars()
    }

    /// Of an input of a library. None if its bytes are as they were.
    pub fn difference<'a>(&self, input: &'a Input) -> Option<Difference<'a>> {
        self.class_path.difference(input)
    }

    /// Whether a filter that has changed still lets a test in.
    pub fn still_lets_in(
        &self,
        filter: &Input,
        id: &str,
        tags: &[String],
        program: &Program,
    ) -> bool {
        self.filters.still_lets_in(filter, id, tags, program)
    }

    /// The inputs that every test has.
    pub fn platform(&self) -> &[Input] {
        &self.platform
    }

    /// The further input of the search for tests.
    pub fn search(&self) -> Input {
        self.input(Kind::Search, "the test runner")
    }

    pub fn holds(&self, input: &Input, program: &Program) -> bool {
        let Input { kind, name, member, hash, .. } = input;
        *hash != UNKNOWN
            && match kind {
                Kind::Outside => false,
                _ if kind.is_mark() => true,
                Kind::Snapshot => [ABSENT, *hash].contains(&self.current_hash(input)),
                Kind::Probe => program.place_of(input).is_some(),
                Kind::Jar => self.jars.contains(hash),
                Kind::Library => self.difference(input).is_none_or(|it| it.broken.is_empty()),
                Kind::Enters => true,
                Kind::Filter => self.filters.holds(input),
                _ if kind.is_code() => program.hash(*kind, name, member) == *hash,
                _ => self.current_hash(input) == *hash,
            }
    }

    /// Today's plain hash of an input that is not code, and holds while its hash is the same. A
    /// snapshot also holds while this is [`ABSENT`].
    pub fn current_hash(&self, input: &Input) -> u64 {
        let Input { kind, name, member, .. } = input;
        match kind {
            Kind::Platform | Kind::Machine | Kind::Declared => {
                let same = self.platform.iter().find(|it| it.kind == *kind && it.name == *name);
                same.map_or(UNKNOWN, |it| it.hash)
            }
            Kind::Snapshot => self.hash(Kind::File, name, ""),
            _ => self.hash(*kind, name, member),
        }
    }

    /// What to name as the reason for a changed input: of a walk over all variables or properties,
    /// one that has come or gone.
    pub fn culprit<'a>(&'a self, input: &'a Input) -> &'a Input {
        if !matches!(input.kind, Kind::Variables | Kind::Properties | Kind::Relaxed) {
            return input;
        }
        let find = || Box::new(self.settings.culprit(input).unwrap_or_else(|| input.clone()));
        self.culprits.get(input).unwrap_or_else(|| self.culprits.insert(input.clone(), find()))
    }

    /// Where an input of a file or folder lies.
    pub fn path_of(&self, input: &Input) -> Option<PathBuf> {
        input.kind.is_path().then(|| self.places.path(&input.name))
    }

    /// The files of that name in the folders of the class path.
    pub fn own_copies(&self, resource: &str) -> Vec<PathBuf> {
        self.folders.iter().map(|folder| folder.join(resource)).filter(|it| it.is_file()).collect()
    }

    /// The files that an entry of `tsr.inputs` stands for. None if it is no file's.
    pub fn declared_files(&self, entry: &str) -> Option<Vec<PathBuf>> {
        let bases = [&self.setting.module_dir, self.places.root()];
        let found = bases.map(|base| disk::matches(base, entry, &self.setting.build_dir));
        let files = Vec::from_iter(found.into_iter().flatten().flat_map(|(_, files)| files));
        (!files.is_empty()).then_some(files)
    }

    /// Whether a path is in the checkout, but not in the build folder.
    pub(crate) fn is_source(&self, path: &Path) -> bool {
        path.starts_with(self.places.root()) && !path.starts_with(&self.setting.build_dir)
    }

    /// The folder that holds a path, directly within the build folder or the working one, unless
    /// the build keeps its own files there.
    pub(crate) fn tree_around(&self, path: &Path) -> Option<PathBuf> {
        let Setting { build_dir, working_dir, .. } = &self.setting;
        let bases = [build_dir, working_dir].map(|base| self.places.plain(base));
        let tree = bases
            .iter()
            .find_map(|base| Some(base.join(path.strip_prefix(base).ok()?.iter().next()?)))?;
        let holds_build = self
            .folders
            .iter()
            .chain([build_dir])
            .any(|it| self.places.plain(it).starts_with(&tree));
        (!holds_build && !tree.ends_with("src") && tree.is_dir()).then_some(tree)
    }

    pub(crate) fn file(&self, path: &Path) -> u64 {
        let known = self
            .files
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path.into())
            .or_default()
            .clone();
        *known.get_or_init(|| self.class_path.own_jar(path).unwrap_or_else(|| disk::content(path)))
    }

    /// Where the links on the way to a path lead. Those above the checkout only say where that is.
    fn link_targets(&self, path: &Path) -> u64 {
        let parts = path.ancestors().filter(|part| !self.places.root().starts_with(part));
        parts.filter_map(|part| Some((part, part.read_link().ok()?))).fold(
            ABSENT,
            |hash, (link, target)| {
                let end = link.canonicalize().map(|end| self.places.name(&end)).unwrap_or_default();
                mixed([hash, hash_of([self.places.portable(&target.to_string_lossy()), end])])
            },
        )
    }

    pub(crate) fn input(&self, kind: Kind, name: &str) -> Input {
        Input::new(kind, name, self.hash(kind, name, ""))
    }

    pub(crate) fn hash(&self, kind: Kind, name: &str, member: &str) -> u64 {
        let setting = &self.setting;
        match kind {
            Kind::Declared => platform::declared(self, name),
            Kind::Missing => u64::from(self.has_class(name)),
            // Whoever asks for the class path may scan all of it.
            Kind::Property if name == "java.class.path" || name == "surefire.test.class.path" => {
                hash_of(setting.class_path.iter().filter(|it| !it.own).map(|entry| &entry.id))
            }
            Kind::Property | Kind::Variable | Kind::Relaxed => {
                self.settings.hash(kind, name, member)
            }
            Kind::Properties | Kind::Variables => self.settings.hash(kind, "", ""),
            Kind::Manifest => self.class_path.manifests(name).0,
            Kind::Entry => self.class_path.entry(member, name),
            Kind::Image => images::current(&self.places.path(member), name),
            Kind::Refused => u64::from(!sockets::is_refused(name)),
            Kind::Scan if member == CONTAINER || member == MARKED => {
                resources::candidates(self, &self.places.path(name), member == MARKED)
                    .unwrap_or(ABSENT)
            }
            Kind::Scan => resources::scanned(self, name),
            Kind::Resource | Kind::Resources if member == SETTINGS => {
                resources::settings(self, name, kind == Kind::Resources).0
            }
            Kind::Leftover => {
                let path = self.places.plain(&self.places.path(name));
                match member {
                    leftovers::TREE => {
                        self.leftovers.tree_around(&path).map_or(ABSENT, |(_, origin)| origin)
                    }
                    _ => self.leftovers.origin(&path).unwrap_or(ABSENT),
                }
            }
            Kind::Attribute if member == "links" => self.link_targets(&self.places.path(name)),
            Kind::Attribute => disk::attribute(&self.places.path(name), member),
            Kind::Resource | Kind::Resources => {
                self.class_path.resource(name, kind == Kind::Resources)
            }
            Kind::File => self.file(&self.places.path(name)),
            Kind::Exists => disk::exists(&self.places.path(name)),
            Kind::Listing => disk::listing(disk::names(&self.places.path(name))),
            Kind::Search => mixed([
                hash_of([&setting.searcher]),
                hash_of(
                    setting
                        .filters
                        .iter()
                        .flat_map(|(name, value)| [name.clone(), self.places.portable(value)]),
                ),
                if setting.searches_jars { self.content() } else { 0 },
            ]),
            _ => UNKNOWN,
        }
    }
}

impl Classes for Today {
    fn class(&self, name: &str) -> Option<&Class> {
        self.class_path.class(name)
    }

    fn all(&self) -> Vec<(&Class, bool)> {
        self.class_path.classes().collect()
    }

    fn links(&self, name: &str) -> Option<&Links> {
        self.class_path.links(name)
    }

    fn dispatch(&self, name: &str) -> u64 {
        self.class_path.dispatch(name)
    }
}
