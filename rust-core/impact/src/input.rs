//! What a test can depend on.

use serde::{Deserialize, Serialize};
use serde_repr::{Deserialize_repr, Serialize_repr};

/// The hash of what is not there.
pub const ABSENT: u64 = 0;
/// The hash of what changed while the tests ran. Nothing has it later.
pub const UNKNOWN: u64 = u64::MAX;

/// Narrows [`Kind::Class`], [`Kind::Methods`] and [`Kind::Scan`] to what a container sees of them.
pub const CONTAINER: &str = "container";
/// After a name, narrows [`Kind::Methods`] to the methods of that name.
pub const BY_NAME: &str = "(";
/// Takes the place of [`CONTAINER`] for [`Kind::Class`] and [`Kind::Scan`] if all the container's scans went by
/// annotations and supertypes.
pub const MARKED: &str = "marked";
/// Narrows [`Kind::Class`] to what a container that is built from an index of all classes sees.
pub const INDEXED: &str = "indexed";
/// The member of a [`Kind::Outside`] that stands for probes of JaCoCo which the agent cannot follow.
pub const UNMIRRORED: &str = "unmirrored";

/// Narrows [`Kind::Resource`] to the settings in a file of properties, but for a build's stamps.
pub const SETTINGS: &str = "settings";

/// These three widen [`Kind::Relaxed`].
pub const BEGINNING: &str = "beginning";
pub const ENDING: &str = "ending";
pub const HOLDING: &str = "holding";

/// A name, with the hash that it had in some run.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    pub kind: Kind,
    pub name: String,
    /// Narrows `name`, as each kind says.
    pub member: String,
    pub hash: u64,
    /// How `hash` was made slow to guess from, if it was.
    pub seal: Option<Seal>,
}

/// The parameters of a slow hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seal {
    pub salt: u64,
    pub cost: u8,
}

/// Ledgers store a kind by its number, so none is ever given again: 27 is retired. Classes go by
/// their stable names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize_repr, Deserialize_repr)]
#[repr(u8)]
pub enum Kind {
    /// A process, connection or native library, as `member` says. It never holds.
    Outside = 0,
    /// A part of the platform that is the same wherever the project is built.
    Platform = 1,
    /// A part of the platform that differs between machines.
    Machine = 2,
    /// An entry of `tsr.inputs`.
    Declared = 3,
    /// All entries of a dependency, and which of its classes others hide.
    Jar = 4,
    /// That no entry of the class path has this class.
    Missing = 5,
    Property = 6,
    /// All the properties, but for those that differ in each run. `member` has a line for each name.
    Properties = 7,
    Variable = 8,
    /// The same for the variables.
    Variables = 9,
    /// The first copy on the class path. If `member` is [`SETTINGS`], only what that says, here and next.
    Resource = 10,
    /// All copies on the class path.
    Resources = 11,
    /// A file's content. `member` is its name as a resource, if it is one, here and below.
    File = 12,
    /// Whether a path is a file, a folder or nothing, and whether it is a link.
    Exists = 13,
    /// The names in a folder.
    Listing = 14,
    /// The methods called `member` that a test class has, and the suites that it is in.
    Test = 15,
    Method = 16,
    /// A field's type, access and constant value.
    Field = 17,
    /// What a test framework finds in a class besides its tests.
    Fixture = 18,
    Header = 19,
    /// Which of a class's members override or hide others.
    Dispatch = 20,
    /// What reflection shows of a class's fields.
    Fields = 21,
    /// What reflection shows of a class's methods.
    Methods = 22,
    /// All of a class but its debug data, unless `member` narrows that.
    Class = 23,
    /// The same, of a class that was loaded though nothing names it.
    Unexplained = 24,
    /// All that says which tests a top-level class has.
    Roster = 25,
    /// The release of what searches for tests, and where it searches.
    Search = 26,
    /// A file that the run made and left among the sources. It also holds while there is none.
    Snapshot = 28,
    /// One of JaCoCo's probes in the method `member`. It holds while that has the same probes.
    Probe = 29,

    /// Today's date, for a test in which the project's code asks for the time.
    Day = 31,
    /// What all test classes declare for each other, such as TestNG's listeners.
    SuiteWide = 32,
    /// A mark, as are the next three: the test reads this shared state. Marks always hold.
    Reads = 33,
    /// The test leaves this shared state changed.
    Writes = 34,
    /// Its set-up puts this shared state back before anything reads it.
    Resets = 35,
    /// It uses something through which other tests might reach it unseen, such as a context.
    Shares = 36,
    /// What `member` names of a path: its `permissions`, `owner`, `time` or `links`.
    Attribute = 37,
    /// A path that the tests change in each run. It holds until anyone else changes it.
    Leftover = 38,
    /// What manifests say of this package. `member` is the dependency that has it, if one does.
    Manifest = 39,
    /// The variables and properties that are spelled like this name, but for case and punctuation.
    /// If `member` is [`BEGINNING`] or [`ENDING`], also those that only begin or end like it. If it is
    /// [`HOLDING`], those whose values have this text instead.
    Relaxed = 40,
    /// What was used of one top-level class of the dependency `name`. `member` has the class and
    /// those facts, and `hash` is of its bytes. It holds while either the bytes or the facts do.
    Library = 41,
    /// That the test may rely on the dependency `name`. It always holds, and stands for that
    /// dependency's other inputs while a run is learnt from. Without a name, it stands for the JDBC
    /// drivers that stood by for the scheme `member`.
    Enters = 42,
    /// One list of the build's test filters. It holds while that lets in all that it did.
    Filter = 43,
    /// The names on the class path that match a pattern. If `member` is [`CONTAINER`], those in the
    /// folder `name` that a container could make something of.
    Scan = 44,
    /// The resource `name` as the dependency `member` has it.
    Entry = 45,
    /// That nothing listens at this address of this machine.
    Refused = 46,
    /// A mark, as is the next: the test leaves one of the JVM's defaults at this value.
    Leaves = 47,
    /// It ran beside tests that left those so.
    Finds = 48,
    /// The endpoints, queries or service's methods of a class, or of all classes if `name` is empty.
    Served = 49,
    /// The endpoints that could take a request. `name` has short hashes of its path's words.
    Request = 50,
    /// As `Served`, for the start of the context `member`, which [one test](crate::starts) can prove.
    Starts = 51,
    /// The id of the image `name` in the daemon at the socket `member`. Without a name, whether that
    /// daemon answers.
    Image = 52,
    /// A mark: the other inputs of its set are those of the JDBC driver in the dependency `name`,
    /// which [only stood by](crate::drivers) when URLs that begin with `member` were looked up.
    StandsBy = 53,
    /// A mark: the test or its set-up offered the drivers a URL that begins with `name`.
    Asks = 54,
}

impl Kind {
    /// Whether it is a part of the project's classes, so that [`crate::program::Program`] hashes it.
    pub fn is_code(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Test | Method
                | Field
                | Fixture
                | Header
                | Dispatch
                | Fields
                | Methods
                | Class
                | Unexplained
                | Roster
                | SuiteWide
                | Served
                | Request
                | Starts
        )
    }

    /// Whether it only tells something about a test, such as how it shares state with others.
    pub fn is_mark(self) -> bool {
        use Kind::*;
        matches!(self, Reads | Writes | Resets | Shares | Leaves | Finds | StandsBy | Asks)
    }

    /// Whether its name is that of a file or folder.
    pub fn is_path(self) -> bool {
        use Kind::*;
        matches!(self, File | Snapshot | Exists | Listing | Attribute | Leftover)
    }

    /// Whether its hash derives from a value or a file's content, which may be a secret.
    pub fn may_be_secret(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Variable
                | Variables
                | Property
                | Properties
                | Machine
                | Declared
                | File
                | Snapshot
                | Resource
                | Resources
                | Manifest
                | Relaxed
        )
    }

    /// Of several changes, the one with the lowest rank is named as the reason: the widest.
    pub fn blame_rank(self) -> u8 {
        use Kind::*;
        match self {
            Outside | Refused => 0,
            Platform | Filter => 1,
            Machine | Declared | SuiteWide => 2,
            Jar | Library | Missing | Image => 3,
            Property | Variable | Relaxed => 4,
            Properties | Variables => 5,
            Resource | Resources | File | Manifest | Scan | Entry => 6,
            Exists | Listing | Attribute | Leftover => 7,
            Test => 8,
            Method => 9,
            Field => 10,
            Fixture => 11,
            Header => 12,
            Dispatch => 13,
            Fields | Methods | Served | Request | Starts => 14,
            Class | Unexplained | Roster | Search | Snapshot | Probe => 15,
            Day | Enters | Reads | Writes | Resets | Shares | Leaves | Finds | StandsBy | Asks => {
                16
            }
        }
    }
}

impl Input {
    pub fn new(kind: Kind, name: impl Into<String>, hash: u64) -> Input {
        Input { kind, name: name.into(), member: String::new(), hash, seal: None }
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
