//! What is needed of a library's class, beyond its hashes.

use crate::access::INTERFACE;
use crate::digest::{self, Purpose};
use crate::family::Family;
use crate::file::{Constant, Member, text};
use crate::model::sorted;
use crate::unit::Unit;
use crate::{Class, key_of, signature};

#[derive(Clone, Debug, Default)]
pub struct LibraryClass {
    /// It has no memos and no probes of JaCoCo's.
    pub class: Class,
    pub is_interface: bool,
    /// The [`entry_key`] of each of [`Class::methods`].
    pub entry_keys: Vec<u32>,
    /// [`key_of`] the classes that the JVM may load to link it, but for `java/*`. Sorted, as are
    /// the next two.
    pub linked: Vec<u64>,
    /// [`key_of`] the classes that only reflection loads, such as annotations.
    pub declared: Vec<u64>,
    /// The keys of the fields that its code names, in whichever class.
    pub named_fields: Vec<u64>,
}

/// What the agent calls a library's method, from its name and descriptor as in the file.
pub fn entry_key<'a>(bytes: impl IntoIterator<Item = &'a u8>) -> u32 {
    bytes.into_iter().fold(0, |key, &byte| key.wrapping_mul(31).wrapping_add(byte.into()))
}

pub fn class<'a>(family: &Family<'a>, unit: &Unit<'a>) -> LibraryClass {
    let file = &unit.file;
    let (mut linked, mut declared, mut named_fields) = (Vec::new(), Vec::new(), Vec::new());
    for constant in file.constants() {
        match constant {
            Constant::Class(array @ [b'[', ..]) => add_mentioned(array, &mut linked),
            Constant::Class(name) => add(name, &mut linked),
            Constant::Text(descriptor @ [b'(', ..]) => add_mentioned(descriptor, &mut linked),
            Constant::Text(signature @ [b'L' | b'[' | b'<', .., b';']) => {
                add_mentioned(signature, &mut declared)
            }
            Constant::Field(field) => named_fields.push(key_of(&text(field.name))),
            _ => {}
        }
    }
    let key = |method: &Member| entry_key(method.name.iter().chain(method.descriptor));
    LibraryClass {
        class: digest::class(family, unit, Purpose::Library),
        is_interface: file.access & INTERFACE != 0,
        entry_keys: file.methods.iter().map(key).collect(),
        linked: sorted(linked),
        declared: sorted(declared),
        named_fields: sorted(named_fields),
    }
}

fn add(name: &[u8], keys: &mut Vec<u64>) {
    if !name.starts_with(b"java/") {
        keys.push(key_of(&text(name)));
    }
}

fn add_mentioned(signature: &[u8], keys: &mut Vec<u64>) {
    signature::each_class(signature, |mention| add(&signature[mention.range], keys));
}
