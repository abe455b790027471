//! The stable names of one family's classes and methods.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::file::Reference;
use crate::signature;

#[derive(Default)]
pub struct Names<'a> {
    pub classes: HashMap<&'a [u8], Vec<u8>>,
    pub methods: HashMap<Reference<'a>, Vec<u8>>,
    /// The descriptors of javac's access constructors, without the class that sets them apart.
    pub constructors: HashMap<Reference<'a>, Vec<u8>>,
}

impl<'a> Names<'a> {
    /// `name` may be an array's descriptor, as in the constant pool.
    pub fn class<'s>(&'s self, name: &'s [u8]) -> Cow<'s, [u8]> {
        match name {
            [b'[', ..] => self.signature(name),
            _ => self.classes.get(name).map_or(name, Vec::as_slice).into(),
        }
    }

    pub fn signature<'s>(&self, signature: &'s [u8]) -> Cow<'s, [u8]> {
        if self.classes.is_empty() || !signature.contains(&b'$') {
            return signature.into();
        }
        let (mut stable, mut copied) = (Vec::new(), 0);
        signature::each_class(signature, |mention| {
            if let Some(name) = self.classes.get(&signature[mention.range.clone()]) {
                stable.extend_from_slice(&signature[copied..mention.range.start]);
                stable.extend_from_slice(name);
                copied = mention.range.end;
            }
        });
        if copied == 0 {
            return signature.into();
        }
        stable.extend_from_slice(&signature[copied..]);
        stable.into()
    }

    /// The stable name and descriptor.
    pub fn method(&self, method: Reference<'a>) -> (&[u8], Cow<'_, [u8]>) {
        if method.name == b"<init>" {
            let descriptor = self.constructors.get(&method).map(Cow::from);
            return (method.name, descriptor.unwrap_or_else(|| self.signature(method.descriptor)));
        }
        let name = self.methods.get(&method).map_or(method.name, Vec::as_slice);
        (name, self.signature(method.descriptor))
    }
}
