//! Keeps the digests of families by their content: a header, a checksum, then one row for each.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use foldhash::HashMap;
use rayon::prelude::*;
use tsr_bytecode::Class;
use xxhash_rust::xxh3::xxh3_64;

/// Raise it when [`Class`] gains a field. Unlike a new digest, that leaves the ledger valid.
const LAYOUT: u32 = 4;

fn header() -> String {
    format!("tsr classes {} {} {LAYOUT}\n", env!("CARGO_PKG_VERSION"), tsr_bytecode::FORMAT)
}

pub struct Stored {
    pub path: PathBuf,
    bytes: Vec<u8>,
    rows_start: usize,
}

/// Rows are decoded on demand, so that threads share the work.
#[derive(Default)]
pub struct Index<'a>(HashMap<u64, &'a [u8]>);

/// None if the file is missing, damaged or of another version.
pub fn load(path: &Path) -> Option<Stored> {
    let bytes = fs::read(path).ok()?;
    let (checksum, rows) = bytes.strip_prefix(header().as_bytes())?.split_first_chunk()?;
    let rows_start = bytes.len() - rows.len();
    let is_whole = u64::from_le_bytes(*checksum) == xxh3_64(rows);
    is_whole.then(|| Stored { path: path.into(), bytes, rows_start })
}

impl Stored {
    pub fn index(&self) -> Index<'_> {
        let rows = postcard::from_bytes::<Vec<(u64, &[u8])>>(&self.bytes[self.rows_start..]);
        Index(rows.unwrap_or_default().into_iter().collect())
    }
}

impl Index<'_> {
    pub fn classes(&self, content: u64) -> Option<Vec<Option<Class>>> {
        postcard::from_bytes(self.0.get(&content)?).ok()
    }
}

/// Each family is given as its content and its classes.
pub fn save(path: &Path, families: &[(u64, &[Option<Class>])]) -> io::Result<()> {
    let row = |(content, classes): &(u64, &[_])| Ok((*content, postcard::to_allocvec(classes)?));
    let rows = families.par_iter().map(row).collect::<postcard::Result<Vec<_>>>();
    let rows = rows.and_then(|rows| postcard::to_allocvec(&rows)).map_err(io::Error::other)?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(header().as_bytes())?;
    file.write_all(&xxh3_64(&rows).to_le_bytes())?;
    file.write_all(&rows)?;
    file.commit()
}
