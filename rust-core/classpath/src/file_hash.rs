//! Hashes a resource in the same way whether it is in a folder or a jar, whose directory has the
//! CRC of each file.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tsr_impact::stamps::{STAMPED, without_stamps};

pub const MANIFEST: &str = "META-INF/MANIFEST.MF";

pub fn checksum(crc32: u32, length: u64) -> u64 {
    u64::from(crc32) << 32 ^ length
}

/// The [`checksum`] of the resource `name`, without the stamps that differ in each build.
pub fn file_hash(name: &str, bytes: &[u8]) -> u64 {
    if is_module_info(name)
        && let Ok(hash) = tsr_bytecode::module_hash(bytes)
    {
        return hash;
    }
    let stripped = may_be_stamped(name).then(|| without_stamps(name, bytes));
    let bytes = stripped.as_deref().unwrap_or(bytes);
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    checksum(crc.sum(), bytes.len() as u64)
}

/// The [`file_hash`] of a file of any size.
pub fn hash_file(path: &Path) -> io::Result<u64> {
    let name = path.to_string_lossy().replace('\\', "/");
    let name = if name.ends_with(MANIFEST) { MANIFEST } else { &name };
    if may_be_stamped(name) {
        return Ok(file_hash(name, &fs::read(path)?));
    }
    let mut bytes = flate2::CrcReader::new(File::open(path)?);
    let length = io::copy(&mut bytes, &mut io::sink())?;
    Ok(checksum(bytes.crc().sum(), length))
}

/// Whether its hash may differ from the checksum of its bytes.
pub fn may_be_stamped(name: &str) -> bool {
    name == MANIFEST || name.ends_with(STAMPED[1]) || is_module_info(name)
}

pub fn is_module_info(name: &str) -> bool {
    name.strip_suffix("module-info.class")
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}
