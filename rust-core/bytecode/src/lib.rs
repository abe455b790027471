//! Hashes class files by method, without debug data and without what compilers renumber.
//!
//! A *family*, a top-level class with its `$` classes, is read together: the stable name of an
//! anonymous class or a lambda depends on its neighbours. No input makes this crate panic.

pub mod access;
mod attributes;
mod clock;
mod code;
mod constants;
mod containers;
mod digest;
mod family;
mod file;
mod frameworks;
mod hash;
mod instructions;
mod jacoco;
mod library;
mod links;
mod model;
mod names;
mod naming;
mod opcodes;
mod outline;
mod served;
mod signature;
mod stack;
mod stamps;
mod state;
mod switches;
mod unit;

use family::Family;
pub use file::MAX_DEPTH;
pub use hash::Hash;
pub use library::{LibraryClass, entry_key};
pub use model::{
    Class, Field, FieldRef, Keeps, Links, Malformed, Memo, Method, MethodLinks, Outline, Reach,
    Route, SetUp, Step, TestMethod, Use, key_of,
};
pub use outline::{module_hash, outline};
pub use served::words as path_words;
pub use state::reach::WHOLE_JVM;

/// Raise it whenever the same bytes get another digest, since digests are stored.
pub const FORMAT: u32 = 8;

/// Where Jupiter's extensions keep things.
pub const STORE: &str = "org/junit/jupiter/api/extension/ExtensionContext$Store";

/// The top-level class of a class, by its internal or its binary name: `p/A` for `p/A$B$1`. This is
/// the one definition: the plugins and the agent only get lists of such names.
pub fn family_of(name: &str) -> &str {
    let simple = name.rsplit(['/', '.']).next().unwrap_or(name);
    // Dollar signs at the start are part of the name, as in `$Proxy`.
    let rest = simple.trim_start_matches('$');
    rest.find('$').map_or(name, |dollar| &name[..name.len() - rest.len() + dollar])
}

/// Digests a family, giving one result for each file.
pub fn digest(family: &[&[u8]]) -> Vec<Result<Class, Malformed>> {
    let classes =
        Family::map(family, |family, unit| digest::class(family, unit, digest::Purpose::Project))
            .into_iter()
            .zip(family);
    classes
        .map(|(class, bytes)| Ok(Class { jacoco_id: jacoco::class_id(bytes), ..class? }))
        .collect()
}

/// The same for a family of a library.
pub fn library(family: &[&[u8]]) -> Vec<Result<LibraryClass, Malformed>> {
    Family::map(family, library::class)
}

/// Lists what each class of a family names, giving one result for each file.
pub fn links(family: &[&[u8]]) -> Vec<Result<Links, Malformed>> {
    Family::map(family, links::class)
}
