//! Hashes constants and attributes by what they say, under stable names.

use std::cell::Cell;

use crate::Hash;
use crate::attributes::{self, Part};
use crate::file::{ClassFile, Constant, MAX_DEPTH, Reference};
use crate::names::Names;

pub struct Constants<'f, 'a> {
    pub file: &'f ClassFile<'a>,
    pub names: &'f Names<'a>,
    /// Zero until known.
    hashes: Vec<Cell<u64>>,
}

impl<'f, 'a> Constants<'f, 'a> {
    pub fn new(file: &'f ClassFile<'a>, names: &'f Names<'a>) -> Self {
        Constants { file, names, hashes: vec![Cell::new(0); file.pool_size()] }
    }

    pub fn hash(&self, index: u16) -> u64 {
        self.nested(index, 0)
    }

    fn nested(&self, index: u16, depth: u32) -> u64 {
        let Some(known) = self.hashes.get(usize::from(index)).filter(|_| depth < MAX_DEPTH) else {
            return self.file.fail();
        };
        if known.get() == 0 {
            // A constant that holds itself finds this.
            known.set(1);
            known.set(self.compute(index, depth).0);
        }
        known.get()
    }

    fn compute(&self, index: u16, depth: u32) -> Hash {
        let names = self.names;
        match self.file.constant(index) {
            Constant::None => Hash(1),
            Constant::Text(text) | Constant::Name(text) => Hash(2).bytes(text),
            Constant::Number(bytes) => Hash(3).bytes(bytes),
            Constant::String(text) => Hash(4).bytes(text),
            Constant::Class(name) => self.class(name),
            Constant::MethodType(descriptor) => Hash(5).bytes(&names.signature(descriptor)),
            Constant::Field(field) => {
                self.class(field.owner).bytes(field.name).bytes(&names.signature(field.descriptor))
            }
            Constant::Method(method) => self.method(method),
            Constant::Handle { kind, member } => {
                Hash(6).word(kind).word(self.nested(member, depth + 1))
            }
            Constant::Dynamic { bootstrap, name, descriptor } => {
                let site = Hash(7).bytes(name).bytes(&names.signature(descriptor));
                let parts = self.file.bootstrap(bootstrap);
                parts.fold(site, |hash, part| hash.word(self.nested(part, depth + 1)))
            }
        }
    }

    pub fn class(&self, name: &[u8]) -> Hash {
        Hash(8).bytes(&self.names.class(name))
    }

    pub fn method(&self, method: Reference<'a>) -> Hash {
        let (name, descriptor) = self.names.method(method);
        self.class(method.owner).bytes(name).bytes(&descriptor)
    }

    pub fn add(&self, hash: &mut Hash, part: Part) {
        *hash = match part {
            Part::Number(number) => hash.word(number),
            Part::Text(text) => hash.bytes(text),
            Part::Type(signature) => hash.bytes(&self.names.signature(signature)),
            Part::Constant(index) => hash.word(self.hash(index)),
        };
    }

    /// Zero if it says nothing.
    pub fn attribute(&self, name: &'a [u8], content: &'a [u8]) -> Hash {
        let mut hash = Hash::default();
        attributes::walk(self.file, name, content, &mut |part| self.add(&mut hash, part));
        hash
    }
}
