//! A page as bytes: a magic number, the format, a checksum, and the page, compressed.

use tsr_impact::ledger::Page;
use xxhash_rust::xxh3::xxh3_64;

use crate::format_1;

/// The zero byte makes git take the file as binary, and so never merge it or change its line ends.
const MAGIC: &[u8; 8] = b"tsrpage\0";
/// A change to the meaning of a hash needs no new format: see the platform's input `format`.
const FORMAT: u32 = 2;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("is damaged")]
    Damaged,
    #[error("has format {0}, newer than the format {FORMAT} that this release reads")]
    Newer(u32),
}

pub fn encode(page: &Page) -> Vec<u8> {
    let plain = postcard::to_stdvec(page).expect("a page holds nothing that cannot be written");
    let packed = lz4_flex::compress_prepend_size(&plain);
    [&MAGIC[..], &FORMAT.to_le_bytes(), &xxh3_64(&packed).to_le_bytes(), &packed].concat()
}

/// Whether the bytes are those of an earlier format.
pub fn is_outdated(bytes: &[u8]) -> bool {
    !bytes.starts_with(&[&MAGIC[..], &FORMAT.to_le_bytes()].concat())
}

pub fn decode(bytes: &[u8]) -> Result<Page, Flaw> {
    let parts = || {
        let (format, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (checksum, packed) = rest.split_first_chunk()?;
        Some((u32::from_le_bytes(*format), u64::from_le_bytes(*checksum), packed))
    };
    match parts() {
        Some((format, ..)) if format > FORMAT => Err(Flaw::Newer(format)),
        Some((format @ 1.., checksum, packed)) if checksum == xxh3_64(packed) => {
            let plain = lz4_flex::decompress_size_prepended(packed).map_err(|_| Flaw::Damaged)?;
            let page = if format == 1 {
                format_1::decode(&plain)
            } else {
                postcard::from_bytes(&plain).ok()
            };
            page.filter(Page::is_sound).ok_or(Flaw::Damaged)
        }
        _ => Err(Flaw::Damaged),
    }
}
