//! Reading text as people save it, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {path}: {source}; check the path and its permissions")]
    Read { path: PathBuf, source: io::Error },
    #[error(
        "cannot write {path}: {source}; check that the folder is writable and the disk has room"
    )]
    Write { path: PathBuf, source: io::Error },
}

impl FileError {
    pub fn reading(path: &Path) -> impl FnOnce(io::Error) -> FileError {
        move |source| FileError::Read { path: path.into(), source }
    }

    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> FileError {
        move |source| FileError::Write { path: path.into(), source }
    }
}

/// Decodes UTF-8, or what a byte-order mark announces.
pub fn decoded(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    File::open(path)
        .and_then(|file| io::read_to_string(decoded(file)))
        .map_err(FileError::reading(path))
}

/// For a log or a source file, which may be in any encoding, or missing.
pub fn read_lossy(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// Replaces `path` with what `content` writes, creating its folder. A failure leaves the old file.
pub fn write_with(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let write = || {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return content(&mut File::options().write(true).open(path)?);
        }
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        // A link stays, and the file that it leads to is replaced.
        let linked = path.is_symlink() && path.exists();
        let target = if linked { path.canonicalize()? } else { path.into() };
        let mut out = BufWriter::new(atomic_write_file::AtomicWriteFile::open(target)?);
        content(&mut out)?;
        out.into_inner()?.commit()
    };
    write().map_err(FileError::writing(path))
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_with(path, |out| out.write_all(content.as_ref()))
}

/// Reads a file that tsr wrote for itself earlier in the same build.
pub fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    let read = || Ok(serde_json::from_slice(&fs::read(path)?)?);
    read().map_err(FileError::reading(path))
}

pub fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), FileError> {
    write_with(path, |out| Ok(serde_json::to_writer(out, value)?))
}

/// The way from `base` to `path`, for text that is read on other machines too.
pub fn relative(path: &Path, base: &Path) -> String {
    let way = pathdiff::diff_paths(path, base).filter(|_| path.is_absolute());
    way.as_deref().unwrap_or(path).display().to_string()
}

/// The same from the working folder.
pub fn from_here(path: &Path) -> String {
    relative(path, &std::env::current_dir().unwrap_or_default())
}

/// Removes a file or a folder, if it is there.
pub fn remove(path: &Path) -> Result<(), FileError> {
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    removed
        .or_else(|error| if path.exists() { Err(error) } else { Ok(()) })
        .map_err(FileError::writing(path))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn writing_to_a_link_replaces_its_file_and_keeps_the_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        write(&file, "old").unwrap();
        std::os::unix::fs::symlink("file", &link).unwrap();
        write(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(read_text(&file).unwrap(), "new");
    }
}
