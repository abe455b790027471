//! Hashes class files by method, without debug data and without what compilers renumber.
//!
//! A *family*, a top-level class with its `$` classes, is read together: the stable name of an
//! anonymous class or a lambda depends on its neighbours. No input makes this crate panic.

mod attributes;
mod code;
mod constants;
mod digest;
mod family;
mod file;
mod fills;
mod frameworks;
mod hash;
mod instructions;
mod jacoco;
mod links;
mod model;
mod names;
mod naming;
mod outline;
mod signature;
mod switches;
mod unit;

use family::Family;
pub use hash::Hash;
pub use model::{
    Class, Field, FieldRef, Fill, Links, Malformed, Method, MethodLinks, Outline, TestMethod,
    key_of,
};
pub use outline::{module_hash, outline};

/// Raise it whenever the same bytes get another digest, since digests are stored.
pub const FORMAT: u32 = 1;

/// Where Jupiter's extensions keep things. A [`Fill`] names it as if it owned a static field.
pub const STORE: &str = "org/junit/jupiter/api/extension/ExtensionContext$Store";

/// The name that all classes of a family share: `p/A` for `p/A$B$1`.
pub fn family_of(name: &str) -> &str {
    let simple = name.rfind('/').map_or(0, |slash| slash + 1);
    name[simple..].find('$').map_or(name, |dollar| &name[..simple + dollar])
}

/// Digests a family, giving one result for each file.
pub fn digest(family: &[&[u8]]) -> Vec<Result<Class, Malformed>> {
    let classes = Family::map(family, digest::class).into_iter().zip(family);
    classes
        .map(|(class, bytes)| Ok(Class { jacoco_id: jacoco::class_id(bytes), ..class? }))
        .collect()
}

/// Lists what each class of a family names, giving one result for each file.
pub fn links(family: &[&[u8]]) -> Vec<Result<Links, Malformed>> {
    Family::map(family, links::class)
}
