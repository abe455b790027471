//! Opens an input file: unpacked if its name says so, and never longer than the limit.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use super::Error;
use super::limits::{self, Limit};
use tsr_base::files::FileError;

/// Unpacking is fastest in large blocks.
pub const BLOCK_BYTES: usize = 1 << 18;

pub fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub struct Source {
    bytes: Box<dyn Read + Send>,
    allowed: u64,
    /// A handle that shares the decoder's place in the file, with the file's length.
    packed: Option<(File, u64)>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Source, Error> {
        let file = File::open(path).map_err(FileError::reading(path))?;
        let metadata = file.metadata().map_err(FileError::reading(path))?;
        if metadata.is_file() && metadata.len() == 0 {
            return Err(Error::Empty { path: path.into() });
        }
        if metadata.len() > limits::UNPACKED_BYTES {
            return Err(Error::TooLarge { path: path.into(), limit: Limit::UnpackedBytes });
        }
        let packed = file.try_clone().ok().filter(|_| is_gzipped(path)).zip(Some(metadata.len()));
        let bytes: Box<dyn Read + Send> =
            if is_gzipped(path) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        Ok(Source { bytes, allowed: limits::UNPACKED_BYTES, packed })
    }

    /// For a reader too slow to reach the limit soon: first unpacks a file that could pass it.
    pub fn open_measured(path: &Path) -> Result<Source, Error> {
        const BEST_GZIP_RATIO: u64 = 1032;
        let packed = path.metadata().map_or(0, |metadata| metadata.len());
        if is_gzipped(path) && packed > limits::UNPACKED_BYTES / BEST_GZIP_RATIO {
            let mut unpacked = BufReader::with_capacity(BLOCK_BYTES, Source::open(path)?);
            io::copy(&mut unpacked, &mut io::sink()).map_err(|error| failure(path, error))?;
        }
        Source::open(path)
    }

    /// Gzip states no size past 4 GiB, but a file that packs as no suite does shows it by its rate.
    fn heads_past_limit(&mut self) -> bool {
        const SAMPLE_BYTES: u64 = 128 << 20;
        const UNNATURAL_RATIO: u64 = 100;
        let unpacked = limits::UNPACKED_BYTES - self.allowed;
        self.packed.as_mut().filter(|_| unpacked > SAMPLE_BYTES).is_some_and(|(file, length)| {
            let ratio = file.stream_position().map_or(0, |read| unpacked / read.max(1));
            ratio > UNNATURAL_RATIO && ratio * *length > limits::UNPACKED_BYTES
        })
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.allowed = self.allowed.checked_sub(count as u64).ok_or(ErrorKind::FileTooLarge)?;
        if self.heads_past_limit() { Err(ErrorKind::FileTooLarge.into()) } else { Ok(count) }
    }
}

/// Says why reading from the [`Source`] of `path` failed.
pub fn failure(path: &Path, source: io::Error) -> Error {
    let path = path.to_owned();
    match source.kind() {
        ErrorKind::FileTooLarge => Error::TooLarge { path, limit: Limit::UnpackedBytes },
        ErrorKind::UnexpectedEof if is_gzipped(&path) => {
            Error::CutShort { path, place: "before the end of its gzip data".into() }
        }
        ErrorKind::InvalidInput | ErrorKind::InvalidData if is_gzipped(&path) => {
            Error::Unpack { path, source }
        }
        _ => FileError::Read { path, source }.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_is_refused_one_byte_past_what_is_allowed() {
        let copy = |length| {
            let mut source = Source {
                bytes: Box::new(io::repeat(b' ').take(length)),
                allowed: 99,
                packed: None,
            };
            io::copy(&mut source, &mut io::sink()).map_err(|error| failure("a.gz".as_ref(), error))
        };
        assert_eq!(copy(99).unwrap(), 99);
        assert!(copy(100).unwrap_err().to_string().contains("8 GiB"));
    }

    #[test]
    fn a_packed_file_that_heads_past_the_limit_is_refused_early() {
        let mut mebibyte = Vec::new();
        let spaces = io::repeat(b' ').take(1 << 20);
        flate2::read::GzEncoder::new(spaces, Default::default())
            .read_to_end(&mut mebibyte)
            .unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("spaces.gz");
        let unpack = |mebibytes| {
            std::fs::write(&path, mebibyte.repeat(mebibytes)).unwrap();
            let mut source = Source::open(&path).unwrap();
            let refused = io::copy(&mut source, &mut io::sink()).is_err();
            (refused, (limits::UNPACKED_BYTES - source.allowed) >> 20)
        };
        assert_eq!(unpack(140), (false, 140));
        assert!(matches!(unpack(12 << 10), (true, ..200)));
    }
}
