//! What a test can depend on.

use serde::{Deserialize, Serialize};

/// The hash of what is not there.
pub const ABSENT: u64 = 0;
/// The hash of what changed while the tests ran. Nothing has it later.
pub const UNKNOWN: u64 = u64::MAX;

/// Narrows [`Kind::Class`] to the annotations that only its file shows.
pub const UNREFLECTED: &str = "unreflected";

/// A name, with the hash that it had in some run.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    pub kind: Kind,
    pub name: String,
    /// Narrows `name`, as each kind says.
    pub member: String,
    pub hash: u64,
}

/// Ledgers store a kind by its position, so a new one goes last. Of several changes, the one whose
/// kind comes first is blamed. Classes go by their stable names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    /// A process, connection or native library, as `member` says. It never holds.
    Outside,
    /// A part of the platform that is the same wherever the project is built.
    Platform,
    /// A part of the platform that differs between machines.
    Machine,
    /// An entry of `tsr.inputs`.
    Declared,
    /// The entries of a dependency, and which of its classes others hide.
    Jar,
    /// That no entry of the class path has this class.
    Missing,
    Property,
    /// All the properties that the build sets.
    Properties,
    Variable,
    /// All the variables that the build sets.
    Variables,
    /// The first copy on the class path.
    Resource,
    /// All copies on the class path.
    Resources,
    /// A file's content. `member` is its name as a resource, if it is one, here and below.
    File,
    /// Whether a path is a file, a folder or nothing.
    Exists,
    /// The names in a folder.
    Listing,
    /// The methods called `member` that a test class has, and the suites that it is in.
    Test,
    Method,
    /// A field's type, access and constant value.
    Field,
    /// What a test framework finds in a class besides its tests.
    Fixture,
    Header,
    /// Which of a class's members override or hide others.
    Dispatch,
    /// What reflection shows of a class's fields.
    Fields,
    /// What reflection shows of a class's methods.
    Methods,
    /// All of a class but its debug data, unless `member` is [`UNREFLECTED`].
    Class,
    /// The same, of a class that was loaded though nothing names it.
    Lost,
    /// All that says which tests a top-level class has.
    Roster,
    /// The release of what searches for tests, and where it searches.
    Search,
    /// A fingerprint of a selection of version 1. `member` says of what.
    Coarse,
    /// A file that the run made and left among the sources. It also holds while there is none.
    Left,
    /// One of JaCoCo's probes in the method `member`. It holds while that has the same probes.
    Probe,
    /// Marks a test that sets this system property. It always holds.
    Sets,
}

impl Kind {
    /// Whether it is a part of one of the project's classes.
    pub fn is_code(self) -> bool {
        (Kind::Test..=Kind::Roster).contains(&self)
    }
}

impl Input {
    pub fn new(kind: Kind, name: impl Into<String>, hash: u64) -> Input {
        Input { kind, name: name.into(), member: String::new(), hash }
    }

    pub fn with_member(self, member: impl Into<String>) -> Input {
        Input { member: member.into(), ..self }
    }
}

/// A hash of some texts, in order.
pub fn hash_of<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> u64 {
    parts
        .into_iter()
        .fold(1, |seed, part| xxhash_rust::xxh3::xxh3_64_with_seed(part.as_ref(), seed))
}

/// A hash of some hashes, in order.
pub fn mixed(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hash_of(hashes.into_iter().map(u64::to_le_bytes))
}
