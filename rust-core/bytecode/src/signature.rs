//! Reads descriptors and generic signatures.

use std::ops::Range;

/// A class's name in a signature.
pub struct Mention {
    pub range: Range<usize>,
    /// How many `<` are open.
    pub depth: usize,
    /// It is the `B` of `A<T>.B`, and so continues the last name at its depth.
    pub continues: bool,
}

pub fn each_class(signature: &[u8], mut found: impl FnMut(Mention)) {
    let end_of_name = |from: usize| {
        let length = signature[from..].iter().position(|byte| b";<:.".contains(byte));
        length.map_or(signature.len(), |length| from + length)
    };
    let declares_variables = signature.first() == Some(&b'<');
    let (mut at, mut depth) = (0, 0usize);
    while let Some(&byte) = signature.get(at) {
        at += 1;
        match byte {
            b'<' => depth += 1,
            b'>' => depth = depth.saturating_sub(1),
            b';' | b':' | b'(' | b')' | b'[' | b'*' | b'+' | b'-' | b'^' => {}
            _ if declares_variables && signature.get(end_of_name(at)) == Some(&b':') => {
                at = end_of_name(at);
            }
            b'L' | b'.' => {
                let range = at..end_of_name(at);
                at = range.end;
                found(Mention { range, depth, continues: byte == b'.' });
            }
            b'T' => at = end_of_name(at),
            _ => {}
        }
    }
}

/// The stack slots that a value of this type takes.
pub fn slots(descriptor: &[u8]) -> usize {
    match descriptor {
        [] | [b'V', ..] => 0,
        [b'J' | b'D', ..] => 2,
        _ => 1,
    }
}

/// The types of a method's parameters.
pub fn parameters(descriptor: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = descriptor.get(1..).unwrap_or_default();
    std::iter::from_fn(move || {
        let element = rest.iter().position(|&byte| byte != b'[')?;
        let last = match rest[element] {
            b')' => return None,
            b'L' => rest.iter().position(|&byte| byte == b';')?,
            _ => element,
        };
        rest.split_off(..=last)
    })
}

pub fn result(descriptor: &[u8]) -> &[u8] {
    descriptor.rsplit(|&byte| byte == b')').next().unwrap_or_default()
}

/// The class that a descriptor names, unless it is primitive or an array.
pub fn class(descriptor: &[u8]) -> Option<&[u8]> {
    descriptor.strip_prefix(b"L")?.strip_suffix(b";")
}
