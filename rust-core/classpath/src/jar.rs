//! Lists and reads a jar. No file stays open, since a class path may have thousands.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};
use tsr_bytecode::{Hash, key_of};

use crate::file_hash::{MANIFEST, checksum, file_hash, may_be_stamped};
use crate::manifest::{Manifest, of_headers};

/// A size in a damaged directory must not decide how much memory is reserved.
const MOST_RESERVED: u64 = 1 << 24;

pub struct Item {
    /// [`key_of`] the name.
    pub key: u64,
    /// Its [`file_hash`].
    pub hash: u64,
    name: Range<usize>,
    place: ZipArchiveEntryWayfinder,
    is_stored: bool,
}

#[derive(Default)]
pub struct Jar {
    path: PathBuf,
    names: String,
    /// The files, sorted by key.
    items: Vec<Item>,
    /// The keys of all directories, listed or implied.
    directories: HashSet<u64>,
    pub manifest: Manifest,
}

impl Jar {
    /// Lists the files whose names are `wanted`. None if it is no zip file.
    pub fn read(path: &Path, wanted: impl Fn(&str) -> bool) -> io::Result<Option<Jar>> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = match ZipArchive::from_file(File::open(path)?, &mut buffer) {
            Ok(archive) => Open(archive),
            Err(error) if matches!(error.kind(), rawzip::ErrorKind::IO(_)) => {
                return Err(io::Error::other(error));
            }
            Err(_) => return Ok(None),
        };
        let mut jar = Jar { path: path.into(), ..Jar::default() };
        let mut last_directory = String::new();
        let mut records = archive.0.entries(&mut buffer);
        while let Some(record) = records.next_entry().map_err(io::Error::other)? {
            let name = record.file_path().as_bytes();
            let name =
                str::from_utf8(name).map_or_else(|_| String::from_utf8_lossy(name), Into::into);
            if !wanted(&name) {
                continue;
            }
            let (directory, simple) = name.rsplit_once('/').unwrap_or(("", &name));
            if directory != last_directory {
                jar.add_directory(directory);
                directory.clone_into(&mut last_directory);
            }
            if simple.is_empty() {
                continue;
            }
            let mut item = Item {
                key: key_of(&name),
                hash: checksum(record.crc32(), record.uncompressed_size_hint()),
                name: jar.names.len()..jar.names.len() + name.len(),
                place: record.wayfinder(),
                is_stored: record.compression_method() == CompressionMethod::STORE,
            };
            if may_be_stamped(&name) {
                let bytes = archive.bytes(&item)?;
                item.hash = file_hash(&name, &bytes);
                if name == MANIFEST {
                    jar.manifest = Manifest::parse(&bytes);
                }
            }
            jar.names.push_str(&name);
            jar.items.push(item);
        }
        // Of two files with one name, the JVM takes the later.
        jar.items.sort_unstable_by_key(|item| (item.key, usize::MAX - item.name.start));
        jar.items.dedup_by_key(|item| item.key);
        Ok(Some(jar))
    }

    fn add_directory(&mut self, mut name: &str) {
        while !name.is_empty() && self.directories.insert(key_of(name)) {
            name = name.rsplit_once('/').map_or("", |(parent, _)| parent);
        }
    }

    pub fn items(&self) -> impl Iterator<Item = (&str, &Item)> {
        self.items.iter().map(|item| (&self.names[item.name.clone()], item))
    }

    pub fn item(&self, name: &str) -> Option<&Item> {
        let key = key_of(name);
        self.items.binary_search_by_key(&key, |item| item.key).ok().map(|at| &self.items[at])
    }

    pub fn has_directory(&self, name: &str) -> bool {
        name.is_empty() || self.directories.contains(&key_of(name))
    }

    /// The names of all that is beneath a directory. Whoever opens one of them is seen to.
    pub fn directory(&self, name: &str) -> Option<u64> {
        let name = name.trim_end_matches('/');
        self.directories.contains(&key_of(name)).then(|| {
            let is_beneath =
                |file: &str| file.strip_prefix(name).is_some_and(|s| s.starts_with('/'));
            let files = self.items().filter(|(file, _)| is_beneath(file));
            files.fold(Hash(1), |hash, (_, item)| hash.word(item.key)).0
        })
    }

    /// A hash of what decides whether and how its classes load: seals, variants and signatures.
    pub fn packaging(&self) -> u64 {
        let switches =
            of_headers(self.manifest.switches(self.has_directory("META-INF/versions"), false));
        let signatures =
            self.items().filter(|(name, _)| name.starts_with("META-INF/") && name.ends_with(".SF"));
        signatures.fold(switches, |hash, (_, file)| hash.wrapping_add(file.key))
    }

    pub fn open(&self) -> io::Result<Open> {
        let archive = ZipArchive::from_file(File::open(&self.path)?, &mut [0; 1024]);
        archive.map(Open).map_err(io::Error::other)
    }

    /// None also if it can't be read.
    pub fn bytes(&self, name: &str) -> Option<Vec<u8>> {
        let item = self.item(name)?;
        self.open().ok()?.bytes(item).ok()
    }
}

pub struct Open(ZipArchive<FileReader>);

impl Open {
    pub fn bytes(&self, item: &Item) -> io::Result<Vec<u8>> {
        let buffer = |size: u64| Vec::with_capacity(size.min(MOST_RESERVED) as usize);
        let mut packed = buffer(item.place.compressed_size_hint());
        self.0
            .get_entry(item.place)
            .map_err(io::Error::other)?
            .reader()
            .read_to_end(&mut packed)?;
        if item.is_stored {
            return Ok(packed);
        }
        let size = item.place.uncompressed_size_hint();
        let mut bytes = buffer(size);
        flate2::bufread::DeflateDecoder::new(&packed[..]).take(size).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
