//! What the agent saw in one test JVM. A slot is one thing that was used, and each scope lists the
//! slots that were hit while it was open. Classes have internal names unless a field says otherwise.

use std::collections::BTreeMap;
use std::ops::Index;
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::Deserialize;

use crate::ids;
use crate::input::{Input, Kind};

/// A position in [`Trace::slots`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct SlotId(pub u32);

/// A position in [`Trace::written`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PathId(pub u32);

/// A position in [`Libraries::each`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LibraryId(pub u32);

pub type Slots = Vec<SlotId>;

#[derive(Debug, Default)]
pub struct Trace {
    pub slots: Vec<Slot>,
    /// For each slot, whether it is a method or a probe. Most are, and this is quicker to ask.
    pub code: Vec<bool>,
    pub found: Vec<Found>,
    pub tests: Vec<TracedTest>,
    /// The classes and suites that finished, by number.
    pub runs: HashMap<u32, ClassRun>,
    /// By binary name.
    pub discoveries: HashMap<String, Slots>,
    pub initialisers: HashMap<String, Slots>,
    /// What ran while a memo computed, by its class and method.
    pub memos: HashMap<(String, String), Slots>,
    pub contexts: HashMap<String, Slots>,
    /// How long each took to start. The times of tests and classes leave that out.
    pub context_millis: HashMap<String, f64>,
    /// What ran while containers started, by their group.
    pub services: HashMap<String, Slots>,
    pub outside: Slots,
    pub failed_outside: bool,
    /// Those that shutdown hooks hit, before or after JaCoCo's own hook wrote its file.
    pub probes_at_exit: Slots,
    /// The paths that it changed.
    pub written: Vec<WrittenPath>,
    /// Those that it made and left, without the build's own.
    pub made: Vec<PathInStore>,
    /// The files that were there when it started, and that it changed or deleted.
    pub altered: Vec<PathInStore>,
    /// For each class, the roots from which one of its instances was reached.
    pub held: HashMap<String, Vec<Holder>>,
    /// The roots that hold something which the agent doesn't look into, such as a pool.
    pub opaque: Vec<Holder>,
    /// The project's classes, in the order in which they were loaded.
    pub loaded: Vec<String>,
    /// Those whose methods have no probes.
    pub unprobed: HashSet<String>,
    pub reflected: HashMap<String, Reflection>,
    /// By class, the methods that were looked up by their names. Constructors are `<init>`.
    pub looked_up: HashMap<String, Vec<String>>,
    /// What all the JVMs of its run used of them, since the next run may deal the classes out otherwise.
    pub libraries: Arc<Libraries>,
    /// Those of which this JVM loaded a class.
    pub loaded_libraries: Vec<LibraryId>,
    /// The inputs of the JVM as a whole, such as its platform and the classes that it lacked.
    pub common: Vec<Input>,
    /// Whether every test run in it ended in order.
    pub ended: bool,
}

#[derive(Debug, Default)]
pub struct Libraries {
    pub each: Vec<Library>,
    /// The library of each class that was loaded, by [`tsr_bytecode::key_of`] its name.
    pub by_class: HashMap<u64, LibraryId>,
    /// Of the classes that have no probes, so that any test may have run them.
    pub unprobed: Vec<Input>,
    /// The watched fields in which a memo keeps its results, by class and name.
    pub memo_fields: HashSet<(String, String)>,
    /// How the URLs began that were offered to the JDBC drivers, and whether one took each of them.
    pub polls: BTreeMap<String, bool>,
    /// Whether loaded code names the constant in which Commons Lang keeps the class path.
    pub reads_kept_class_path: bool,
}

impl Library {
    /// The input that stands for all of its others while a run is learnt from.
    pub fn entering(&self) -> Input {
        Input::new(Kind::Enters, &self.id, 0)
    }
}

impl Libraries {
    pub fn iter(&self) -> impl Iterator<Item = (LibraryId, &Library)> {
        (0..).map(LibraryId).zip(&self.each)
    }

    pub fn of_class(&self, name: &str) -> Option<LibraryId> {
        self.by_class.get(&tsr_bytecode::key_of(name)).copied()
    }
}

impl Index<LibraryId> for Libraries {
    type Output = Library;

    fn index(&self, library: LibraryId) -> &Library {
        &self.each[library.0 as usize]
    }
}

#[derive(Debug, Default)]
pub struct Library {
    /// What the build calls it.
    pub id: String,
    pub inputs: Vec<Input>,
    /// Those whose answers it may have kept.
    pub calls: Vec<LibraryId>,
    /// Whether it may change any class, as an agent does.
    pub reaches_all: bool,
    /// Whether the agent looks for changes in some of its static fields.
    pub is_watched: bool,
    /// Whether it is a JDBC driver that [only stood by](crate::drivers).
    pub stands_by: bool,
}

#[derive(Debug)]
pub enum Slot {
    /// A library's code was entered, or one of its classes was inspected.
    Library(LibraryId),
    Method {
        class: String,
        member: String,
    },
    /// A probe of the build's own JaCoCo, by its class and its number there.
    Probe(String, u32),
    /// A class that was inspected.
    Type(String),
    /// The use of a Spring context.
    Context(String),
    /// The use of containers or servers that the JVM started, which `group` names as a [`Holder::Named`].
    Service {
        group: String,
        changes: bool,
    },
    /// The JDBC drivers were offered a URL that begins so, or were listed.
    Drivers(String),
    /// A request for a `ResourceBundle`, by its base name.
    Bundle(String),
    Read(Box<Read>),
    /// A change to a path.
    Write(PathId),
    /// A method that another thread was in, and went on with. Its descriptor is not known.
    Running {
        class: String,
        name: String,
    },
    /// The use of a [`Holder::Named`].
    Uses(String),
    /// A statement of SQL.
    Rows(Box<Rows>),
    /// State that differs from what it was when the scope began.
    Changed {
        root: Holder,
        field: Holder,
        how: How,
    },
    /// A root that changed while this class ran is again as the class found it.
    Restored(Holder),
    /// One of the JVM's defaults has a new value, which is empty if it is unknown.
    Leaves {
        name: String,
        value: String,
    },
}

/// What a statement does to a database. All of these are the words of a [`Holder::Named`].
#[derive(Debug)]
pub struct Rows {
    pub database: String,
    pub reads: Vec<String>,
    /// What it leaves changed.
    pub changes: Vec<String>,
    pub empties: Vec<String>,
    /// What it creates, or deletes all rows of.
    pub renews: Vec<String>,
    /// What a context's start inserts into.
    pub seeds: Vec<String>,
    /// Whether it ran as a context started.
    pub is_of_start: bool,
}

/// A place that holds state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holder {
    /// By its class and its name.
    Field(String, String),
    Property(String),
    /// The singletons of an application's container.
    Context,
    /// What a library keeps, such as a cache or a database, in words.
    Named(String),
    /// The JVM's default locale and zone.
    Defaults,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    /// The field was null or zero, and now isn't.
    FirstValue,
    OtherValue,
    /// The object in the field changed, such as a map by gaining an entry.
    Content,
    /// Something changed in one of that object's elements.
    Element,
}

#[derive(Debug, Default)]
pub struct WrittenPath {
    /// As inputs name it.
    pub name: String,
    /// Whether it was there before the run, or still is.
    pub lasts: bool,
}

#[derive(Debug)]
pub struct PathInStore {
    pub path: PathBuf,
    /// The folder whose files may only make sense together, as those of a database do.
    pub store: PathBuf,
}

/// A look at something other than the project's running code.
#[derive(Debug, Default)]
pub struct Read {
    pub inputs: Vec<Input>,
    pub reader: Reader,
    /// The file's own name, without its folder.
    pub file_name: Option<String>,
    /// Its path, if this JVM changed that.
    pub written: Option<PathId>,
    /// Whether what it was before matters even to a scope that also writes it.
    pub read_first: bool,
    /// The input for those who ask for a build's stamp, if `inputs` leave one out.
    pub stamp: Option<Input>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reader {
    #[default]
    Project,
    /// An application's container, such as Spring.
    Container,
    /// The same, where it parses what it reads as properties.
    Parser,
    /// Code that may cache. Without a library, it is the JDK's or of unknown origin.
    Library(Option<LibraryId>),
}

impl Reader {
    pub fn is_container(self) -> bool {
        matches!(self, Reader::Container | Reader::Parser)
    }
}

/// Which members of a class were reflected on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reflection {
    pub fields: bool,
    pub methods: bool,
    /// Whether its methods were, on a container's behalf.
    pub by_container: bool,
    /// Whether a test framework did, which the others leave out.
    pub searched: bool,
}

/// A test that discovery found.
#[derive(Debug, Default)]
pub struct Found {
    pub id: String,
    /// See [`record_name`].
    pub name: String,
    /// The binary name of the class whose shard runs it.
    pub owner: String,
    /// Whether tsr left it out.
    pub left: bool,
}

#[derive(Clone, Debug, Default)]
pub struct TracedTest {
    pub id: String,
    /// See [`record_name`].
    pub name: String,
    pub owner: String,
    pub failed: bool,
    /// Whether it was disabled or aborted.
    pub incomplete: bool,
    pub invocations: u32,
    pub millis: f64,
    pub slots: Slots,
    /// The runs of the classes and suites around it.
    pub within: Vec<u32>,
    /// How many classes had been loaded when it ended.
    pub loaded: usize,
    pub unaddressable: bool,
    pub shares_instance: bool,
    pub tags: Vec<String>,
    /// Tests that have one of these in common, or one another's id, must run together.
    pub ties: Vec<String>,
}

#[derive(Debug, Default)]
pub struct ClassRun {
    /// A binary name.
    pub name: String,
    /// Its set-up and tear-down.
    pub slots: Slots,
    pub millis: f64,
    pub failed: bool,
}

/// What the ledger calls a test: its id, unless it can only run with another class. Several such
/// owners may run the same id, each on other inputs, so it then counts as a test of its owner.
pub fn record_name(id: &str, owner: &str, unaddressable: bool) -> String {
    let is_hosted = unaddressable && ids::top_level(id) != ids::top_level(owner);
    if is_hosted { format!("{owner}#{id}") } else { id.into() }
}

impl Index<SlotId> for Trace {
    type Output = Slot;

    fn index(&self, slot: SlotId) -> &Slot {
        &self.slots[slot.0 as usize]
    }
}

impl Trace {
    pub fn rows_in(&self, slots: &[SlotId]) -> impl Iterator<Item = &Rows> {
        slots.iter().filter_map(|&slot| match &self[slot] {
            Slot::Rows(rows) => Some(&**rows),
            _ => None,
        })
    }

    pub fn each_slot(&self) -> impl Iterator<Item = (SlotId, &Slot)> {
        (0..).map(SlotId).zip(&self.slots)
    }

    pub fn is_code(&self, slot: SlotId) -> bool {
        self.code[slot.0 as usize]
    }

    pub fn has_failure(&self) -> bool {
        self.failed_outside
            || self.tests.iter().any(|test| test.failed)
            || self.runs.values().any(|run| run.failed)
    }

    /// The slots of each test, class and discovery. Other scopes lie within one of these, or outside.
    pub fn scopes(&self) -> impl Iterator<Item = &Slots> {
        (self.tests.iter().map(|test| &test.slots))
            .chain(self.runs.values().map(|run| &run.slots))
            .chain(self.discoveries.values())
    }
}
