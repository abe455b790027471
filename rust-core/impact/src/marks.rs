//! How a record tells of shared state: by inputs that always hold, called marks.
//!
//! State lies in a *cell*: a field, as reached from one *root* that outlives tests, such as a static
//! field or an application's context. A root's own value is the cell whose field is the root. A
//! test reads a cell if it reads both the root and the field.
//!
//! | Mark's kind | `name` | `member` | `hash` |
//! |---|---|---|---|
//! | `Reads` | a root or a field | | the [`Change`]s that it would notice |
//! | `Writes` | the root; empty if the code may write the field, whether or not that changed it | the field | the [`Change`] |
//! | `Resets` | the root | the field | [`Change::IN_CLASS_SET_UP`] or 0; [`Change::INITIALISED`] if it merely uses the class whose initialiser assigns the field |
//! | `Shares` | anything through which tests might reach each other unseen | | 0 |
//! | `Leaves` | one of the JVM's [defaults](crate::defaults) | its new value; empty if that is unknown | [`Change::IN_CLASS_SET_UP`] or 0 |
//! | `Finds` | | | of all `Leaves` of its run |

use bitflags::bitflags;

use crate::input::{Input, Kind};

bitflags! {
    /// What happened to a cell.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
    pub struct Change: u64 {
        /// The field got another value.
        const ASSIGNED = 1;
        /// The object in it, or something beneath that, was changed.
        const CONTENT = 2;
        /// A memo kept a result there. Its other callers can't tell.
        const MEMOISED = 4;
        /// Not the test itself did it, but the set-up or tear-down of its class.
        const IN_CLASS_SET_UP = 8;
        /// The static initialiser of another class assigned it, as it would for any of that class's users.
        const INITIALISED = 16;
        /// By the end of its test class, the root was again as that class had found it.
        const RESTORED = 32;
    }
}

impl Change {
    pub const ANY: Change =
        Change::ASSIGNED.union(Change::CONTENT).union(Change::MEMOISED).union(Change::INITIALISED);

    pub fn of(mark: &Input) -> Change {
        Change::from_bits_truncate(mark.hash)
    }
}

/// Where state lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place<'a> {
    /// By the stable name of its class, and its own.
    Field(&'a str, &'a str),
    Property(&'a str),
    /// The properties whose names [begin](crate::settings) so.
    Properties(&'a str),
    File(&'a str),
    /// The instances of a class that only a library holds.
    Objects(&'a str),
    /// The static state of a library, by its id or by the start of its package.
    Library(&'a str),
    /// One thing of the whole JVM, in words.
    Named(&'a str),
}

pub const DEFAULTS: Place = Place::Named("the default locale or zone");
pub const JVM: Place = Place::Named(tsr_bytecode::WHOLE_JVM);
pub const STATIC_MOCKS: Place = Place::Named("the static mocks");
pub const CONTEXT: Place = Place::Named("an application context");
pub const WORKER: Place = Place::Named("a running thread");
pub const STORE: Place = Place::Named("the store of JUnit's extensions");

impl<'a> Place<'a> {
    /// As marks name it.
    pub fn label(self) -> String {
        match self {
            Place::Field(class, name) => format!("field:{class}.{name}"),
            Place::Property(name) => format!("property:{name}"),
            Place::Properties(beginning) => format!("properties:{beginning}"),
            Place::File(path) => format!("file:{path}"),
            Place::Objects(class) => format!("objects:{class}"),
            Place::Library(class) => format!("library:{class}"),
            Place::Named(words) => format!("named:{words}"),
        }
    }

    pub fn of(label: &'a str) -> Place<'a> {
        match label.split_once(':').unwrap_or(("", label)) {
            ("field", name) => name
                .rsplit_once('.')
                .map_or(Place::Named(name), |(class, name)| Place::Field(class, name)),
            ("property", name) => Place::Property(name),
            ("properties", beginning) => Place::Properties(beginning),
            ("file", path) => Place::File(path),
            ("objects", class) => Place::Objects(class),
            ("library", class) => Place::Library(class),
            (_, words) => Place::Named(words),
        }
    }

    pub fn reads(self, notices: Change) -> Input {
        Input::new(Kind::Reads, self.label(), notices.bits())
    }

    /// A change of the cell of this root and `field`.
    pub fn writes(self, field: Place, change: Change) -> Input {
        Input::new(Kind::Writes, self.label(), change.bits()).with_member(field.label())
    }

    pub fn may_write(self, change: Change) -> Input {
        Input::new(Kind::Writes, "", change.bits()).with_member(self.label())
    }

    pub fn resets(self, field: Place, when: Change) -> Input {
        Input::new(Kind::Resets, self.label(), when.bits()).with_member(field.label())
    }

    pub fn shares(self) -> Input {
        Input::new(Kind::Shares, self.label(), 0)
    }
}

/// What stands in a set of inputs that a test has from others.
pub fn inherited() -> Input {
    Input::new(Kind::Shares, "", 0)
}

pub fn marks_inherited(input: &Input) -> bool {
    input.kind == Kind::Shares && input.name.is_empty()
}
