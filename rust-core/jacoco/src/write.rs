//! Writes execution data.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::{CLASS, FORMAT, HEADER, MAGIC};

/// Classes go by their internal name and their id.
pub fn encode(classes: &BTreeMap<(&str, u64), Vec<bool>>) -> Vec<u8> {
    let mut bytes = [&[HEADER][..], &MAGIC.to_be_bytes(), &FORMAT.to_be_bytes()].concat();
    for ((name, id), hits) in classes {
        let name = simd_cesu8::mutf8::encode(name);
        bytes.push(CLASS);
        bytes.extend(id.to_be_bytes());
        bytes.extend((name.len() as u16).to_be_bytes());
        bytes.extend(&*name);
        let mut count = hits.len();
        while count > 0x7f {
            bytes.push(count as u8 | 0x80);
            count >>= 7;
        }
        bytes.push(count as u8);
        let byte = |eight: &[bool]| eight.iter().rfold(0, |byte, &hit| byte << 1 | u8::from(hit));
        bytes.extend(hits.chunks(8).map(byte));
    }
    bytes
}

/// The file isn't replaced, since the tests of another module may be writing to it.
pub fn append(path: &Path, data: &[u8]) -> io::Result<()> {
    let mut file = File::options().append(true).open(path)?;
    let length = file.metadata()?.len();
    file.write_all(data).or_else(|problem| file.set_len(length).and(Err(problem)))
}
