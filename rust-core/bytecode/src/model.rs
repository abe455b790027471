//! What is known of a class. Class names are internal (`p/A$B`) and, unless they are called
//! stable, those of the files.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The key under which a member is found.
pub fn key_of(name: &str) -> u64 {
    xxh3_64(name.as_bytes())
}

/// The hashes of a class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    pub name: String,
    /// The name, unless a compiler numbered it: then one that survives renumbering. Such a name
    /// holds a `;`, which no real one can.
    pub stable_name: String,
    /// The superclass, then the interfaces.
    pub supertypes: Vec<String>,
    /// Neither abstract nor an interface.
    pub is_concrete: bool,
    /// Access, supertypes, signature, annotations, enclosing class, permitted subclasses and
    /// class-file version; of an annotation type, also its elements and their defaults.
    pub header: u64,
    /// The declarations that a test framework's search finds besides tests.
    pub fixture: u64,
    /// What reflection shows of the fields.
    pub fields_hash: u64,
    /// What reflection shows of the methods, constructors and member classes.
    pub methods_hash: u64,
    /// The part of that which belongs to no one method: member classes, and Kotlin's metadata.
    pub beside_methods: u64,
    /// As [`Self::methods_hash`], without the methods that a container passes over, which are private helpers and
    /// tests, and without those that it serves.
    pub container_methods: u64,
    /// The declarations that a container serves. It is 0 unless it is a controller, a repository or a service.
    pub served: u64,
    pub routes: Vec<Route>,
    /// What a container can make of its file. It is 0 for what is never a bean, such as a test class.
    pub scanned: u64,
    /// Whether it has nothing that a scan for components, entities or repositories goes by.
    pub is_unmarked: bool,
    /// What it and its members declare that reflection doesn't show: class-retained annotations.
    pub unreflected: u64,
    /// Everything but debug data.
    pub whole: u64,
    /// What it declares for other test classes, such as TestNG's listeners, or 0.
    pub suite_wide: u64,
    /// What JaCoCo knows these very bytes by.
    pub jacoco_id: u64,
    /// It runs other classes.
    pub is_suite: bool,
    /// It or a member has a run-time annotation, or a method is named `test*`.
    pub may_hold_tests: bool,
    pub has_instance_fields: bool,
    /// In the order of the file, as are [`Links::methods`].
    pub methods: Vec<Method>,
    pub fields: Vec<Field>,
    pub memos: Vec<Memo>,
    /// The other classes whose static state its code may change or hand out.
    pub static_owners: Vec<String>,
    /// Whether a static field of it can change, or holds something that can.
    pub has_static_state: bool,
}

/// One path of an endpoint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    /// The [words](crate::path_words) that a request needs for the endpoint's own path, and for
    /// that of its class.
    pub words: Vec<u16>,
    pub class_words: Vec<u16>,
    /// Of the endpoint's declaration.
    pub hash: u64,
}

impl Class {
    /// As [`Self::scanned`], where all scans go by marks.
    pub fn scanned_by_marks(&self) -> u64 {
        if self.is_unmarked { 0 } else { self.scanned }
    }

    pub fn method(&self, key: u64) -> Option<&Method> {
        self.methods.iter().find(|method| method.key == key)
    }

    pub fn probes(&self) -> u32 {
        self.methods.iter().map(|method| method.probes).sum()
    }

    pub fn field(&self, key: u64) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Method {
    /// [`key_of`] the stable name and descriptor, which is [`MethodLinks::stable`].
    pub key: u64,
    /// [`key_of`] the bare name; the stable one, if a compiler numbered it.
    pub name: u64,
    pub access: u16,
    /// Code, exception table, access, and the annotations of the method and its parameters.
    pub hash: u64,
    /// What reflection shows of it.
    pub declaration: u64,
    pub test: Option<TestMethod>,
    /// How many probes JaCoCo gives it, and a hash of their places.
    pub probes: u32,
    pub probe_places: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestMethod {
    pub name: String,
    /// It is parameterised or repeated, a factory, or has a data provider.
    pub repeats: bool,
    /// It has no annotation, and is a test only if its class extends JUnit 3's `TestCase`.
    pub junit3: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// [`key_of`] the name.
    pub key: u64,
    pub access: u16,
    /// Descriptor, access and constant value.
    pub hash: u64,
}

/// A method that keeps what it computes for its later callers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memo {
    /// Name and descriptor, as in the file.
    pub member: String,
    pub keeps: Keeps,
    /// A call has computed something if it reaches a field's store or a call of one of these names.
    /// Without any, each call has.
    pub stores: Vec<String>,
    /// Whether it keeps the result in the object that it is called on.
    pub per_instance: bool,
}

/// Where a memo keeps its results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Keeps {
    Value(FieldRef),
    Map(FieldRef),
    /// In the [`crate::STORE`] of Jupiter's extensions.
    Store,
    /// Its class is a `ClassValue`.
    ClassValue,
}

/// One thing that a method's code does. It `is_sure` if every call that returns has done it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Field {
        field: FieldRef,
        how: Use,
        is_sure: bool,
    },
    /// `owner` is a position in [`MethodLinks::types`], and `key` is [`key_of`] the name and
    /// descriptor, as in the file.
    Call {
        owner: usize,
        key: u64,
        is_sure: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Reads,
    Assigns,
    /// It adds to the number in the field, and looks at neither the old sum nor the new.
    Counts,
    /// It changes the object in the field without looking into it.
    Updates,
    /// It clears the object in the field.
    Empties,
}

/// State outside the project's classes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It may change a system property, or the default locale or zone.
    Settings,
    /// A part of the JDK, in words.
    Jdk(String),
    /// The static state of a class, which may be the project's own.
    StaticsOf(String),
}

/// When a framework calls a method before a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SetUp {
    OncePerClass,
    BeforeEachTest,
}

/// A field as code names it: `owner` may have inherited it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FieldRef {
    pub owner: String,
    pub name: String,
    pub is_static: bool,
    /// It holds a primitive or a string, so only an assignment changes it.
    pub is_value: bool,
}

/// What a class names. Lists of types are sorted, and leave out `java/*`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    pub header_types: Vec<String>,
    /// Named by the declarations of fields.
    pub field_types: Vec<String>,
    /// Named by the declarations of methods.
    pub method_types: Vec<String>,
    /// It names a key of a build's stamp, or a type that holds one.
    pub asks_for_stamp: bool,
    /// In the order of the file, as are [`Class::methods`].
    pub methods: Vec<MethodLinks>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MethodLinks {
    /// Name and descriptor, as in the file.
    pub member: String,
    /// Name and descriptor, without what compilers renumber.
    pub stable: String,
    /// Named by its code, descriptor and annotations.
    pub types: Vec<String>,
    pub fields: Vec<FieldRef>,
    /// String constants and the recipes of concatenations, each followed by a zero.
    pub strings: String,
    pub steps: Vec<Step>,
    pub reaches: Vec<Reach>,
    pub depends_on_date: bool,
    pub set_up: Option<SetUp>,
}

/// What a subtype inherits from a class or overrides in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    pub supertypes: Vec<String>,
    /// The sorted keys of its fields and methods, but for private ones and constructors.
    pub members: Vec<u64>,
}

/// The bytes are no class file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a valid class file; compile it again")]
pub struct Malformed;

/// As the lists of this model are.
pub(crate) fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
