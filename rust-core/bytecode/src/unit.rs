//! A class file with its decoded code.

use crate::Malformed;
use crate::file::{ClassFile, Member};
use crate::instructions::Code;

pub struct Unit<'a> {
    pub file: ClassFile<'a>,
    code: Vec<Code<'a>>,
}

impl<'a> Unit<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Malformed> {
        let file = ClassFile::parse(bytes)?;
        let code = file.methods.iter().map(|method| Code::of(&file, method)).collect();
        file.check().map(|()| Unit { file, code })
    }

    pub fn methods(&self) -> impl Iterator<Item = (&Member<'a>, &Code<'a>)> {
        self.file.methods.iter().zip(&self.code)
    }
}
