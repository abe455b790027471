//! One entry of the class path, be it a folder or a jar.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use foldhash::HashMap;
use rayon::prelude::*;
use tsr_bytecode::{Hash, family_of, key_of};
use walkdir::WalkDir;

use crate::file_hash::{file_hash, hash_file, is_module_info};
use crate::jar::Jar;

use crate::{Error, PathEntry};

const DIRECTORY: u64 = 2;
const UNREADABLE: u64 = 3;

/// The name of the class that belongs in a file, and whether the file is a multi-release variant.
pub fn class_in(file: &str) -> Option<(&str, bool)> {
    let name = file.strip_suffix(".class")?;
    let variant = name.strip_prefix("META-INF/versions/").and_then(|rest| rest.split_once('/'));
    Some(variant.map_or((name, false), |(_, name)| (name, true)))
}

/// [`key_of`] the family of the class that belongs in a file.
pub fn family_key(file: &str) -> Option<u64> {
    let (class, _) = class_in(file).filter(|_| !is_module_info(file))?;
    Some(key_of(family_of(class)))
}

/// The names of a dependency's class files, by their [`family_key`].
type Files = HashMap<u64, Vec<String>>;

pub struct Source {
    pub entry: PathEntry,
    content: Content,
    real_path: OnceLock<PathBuf>,
    packaging: OnceLock<u64>,
    family_files: OnceLock<Files>,
}

enum Content {
    /// The names of its class files; other files are read on demand.
    OwnFolder(Vec<String>),
    /// The names and hashes of its files.
    Folder(Vec<(String, u64)>),
    Jar(Jar),
    /// A POM or native library, which class loaders pass over: its hash.
    Other(u64),
}

/// A file in a dependency.
pub struct Listed<'a> {
    pub name: &'a str,
    pub key: u64,
    pub hash: u64,
}

/// What Maven's archiver adds about the build.
pub fn is_maven_descriptor(name: &str) -> bool {
    name.starts_with("META-INF/maven/")
}

fn is_class(name: &str) -> bool {
    name.ends_with(".class") && !is_module_info(name)
}

impl Source {
    /// Those of `entries`, each followed by what its manifest adds to the class path.
    pub fn read_all(entries: &[PathEntry]) -> Result<Vec<Self>, Error> {
        let mut sources = entries.par_iter().map(Source::read).collect::<Result<Vec<_>, _>>()?;
        let mut at = 0;
        while let Some(source) = sources.get(at) {
            let added = source.jar().map(|jar| jar.manifest.class_path(&source.entry.path));
            at += 1;
            for path in added.into_iter().flatten().rev() {
                if sources.iter().all(|known| known.real_path() != path) {
                    let id = format!("file:{}", path.file_name().unwrap_or_default().display());
                    let entry = PathEntry { path, own: false, test: false, id };
                    sources.insert(at, Source::read(&entry)?);
                }
            }
        }
        Ok(sources)
    }

    pub fn jar(&self) -> Option<&Jar> {
        let Content::Jar(jar) = &self.content else { return None };
        Some(jar)
    }

    fn read(entry: &PathEntry) -> Result<Self, Error> {
        let content = Content::read(entry).map_err(Error::reading(&entry.path))?;
        let (real_path, packaging, family_files) = Default::default();
        Ok(Source { entry: entry.clone(), content, real_path, packaging, family_files })
    }

    /// Of a dependency, as are the next two.
    pub fn packaging(&self) -> u64 {
        *self.packaging.get_or_init(|| self.jar().map_or(0, Jar::packaging))
    }

    pub fn family_files(&self) -> &Files {
        self.family_files.get_or_init(|| {
            let mut files = Files::default();
            self.each_listed(|file| {
                family_key(file.name)
                    .into_iter()
                    .for_each(|key| files.entry(key).or_default().push(file.name.into()));
            });
            files
        })
    }

    /// In any variant.
    pub fn has_library_class(&self, class: &str) -> bool {
        let files = self.family_files().get(&key_of(family_of(class)));
        files
            .into_iter()
            .flatten()
            .any(|file| class_in(file).is_some_and(|(name, _)| name == class))
    }

    pub fn real_path(&self) -> &Path {
        let path = &self.entry.path;
        self.real_path.get_or_init(|| path.canonicalize().unwrap_or_else(|_| path.clone()))
    }

    /// The class files of an own entry.
    pub fn own_classes(&self) -> Vec<&str> {
        match &self.content {
            Content::OwnFolder(names) => names.iter().map(String::as_str).collect(),
            Content::Jar(jar) if self.entry.own => {
                jar.items().map(|(name, _)| name).filter(|name| is_class(name)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The files of a dependency.
    pub fn each_listed<'a>(&'a self, mut visit: impl FnMut(Listed<'a>)) {
        match &self.content {
            _ if self.entry.own => {}
            Content::OwnFolder(_) => {}
            Content::Folder(files) => files
                .iter()
                .for_each(|(name, hash)| visit(Listed { name, key: key_of(name), hash: *hash })),
            Content::Jar(jar) => jar
                .items()
                .for_each(|(name, item)| visit(Listed { name, key: item.key, hash: item.hash })),
            &Content::Other(hash) => visit(Listed { name: "", key: 0, hash }),
        }
    }

    /// The names of all its files.
    pub fn file_names(&self) -> io::Result<Vec<String>> {
        Ok(match &self.content {
            Content::OwnFolder(_) => list(&self.entry.path)?,
            Content::Folder(files) => files.iter().map(|(name, _)| name.clone()).collect(),
            Content::Jar(jar) => {
                let names = jar.items().map(|(name, _)| name.to_owned());
                names.filter(|name| !name.ends_with('/')).collect()
            }
            Content::Other(_) => Vec::new(),
        })
    }

    pub fn files(&self, names: &[String]) -> io::Result<Vec<Vec<u8>>> {
        let Content::Jar(jar) = &self.content else {
            return names.iter().map(|name| read_small(&self.entry.path.join(name))).collect();
        };
        let open = jar.open()?;
        names.iter().map(|name| open.bytes(jar.item(name).ok_or(ErrorKind::NotFound)?)).collect()
    }

    pub fn resource(&self, name: &str) -> Option<u64> {
        match &self.content {
            Content::Jar(jar) => {
                jar.item(name).map(|item| item.hash).or_else(|| jar.directory(name))
            }
            Content::Other(_) => None,
            Content::OwnFolder(_) | Content::Folder(_) => {
                if Path::new(name).has_root() {
                    return None;
                }
                let path = self.entry.path.join(name);
                Some(match fs::metadata(&path).ok()?.is_dir() {
                    true => DIRECTORY,
                    false => hash_file(&path).unwrap_or(UNREADABLE),
                })
            }
        }
    }

    /// A hash of the entries of a jar, in any order.
    pub fn entries_hash(&self) -> Option<u64> {
        let hashes = self.jar()?.items().map(|(_, item)| Hash(item.key).word(item.hash).0);
        Some(hashes.fold(1, u64::wrapping_add))
    }

    pub fn locate(&self, path: &Path) -> Option<String> {
        if matches!(self.content, Content::Jar(_) | Content::Other(_)) {
            return None;
        }
        let within = path.strip_prefix(&self.entry.path);
        resource_name(within.or_else(|_| path.strip_prefix(self.real_path())).ok()?)
    }
}

impl Content {
    fn read(entry: &PathEntry) -> io::Result<Self> {
        let path = &entry.path;
        let kind = match fs::metadata(path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Content::Folder(Vec::new()));
            }
            found => found?,
        };
        if !kind.is_dir() {
            return match Jar::read(path, |_| true)? {
                Some(jar) => Ok(Content::Jar(jar)),
                None => Ok(Content::Other(file_hash("", &fs::read(path)?))),
            };
        }
        let mut names = list(path)?;
        if entry.own {
            names.retain(|name| is_class(name));
            return Ok(Content::OwnFolder(names));
        }
        let hashed = names.into_par_iter().map(|name| {
            let hash = file_hash(&name, &fs::read(path.join(&name))?);
            Ok((name, hash))
        });
        hashed.collect::<io::Result<_>>().map(Content::Folder)
    }
}

/// The resource names of the files in a folder.
fn list(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for found in WalkDir::new(folder).follow_links(true) {
        match found {
            Ok(file) if file.file_type().is_file() => {
                names.extend(file.path().strip_prefix(folder).ok().and_then(resource_name))
            }
            Ok(_) => {}
            // A link to nowhere, or in a circle, holds no class.
            Err(error) if error.io_error().is_none_or(|io| io.kind() == ErrorKind::NotFound) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(names)
}

fn resource_name(relative: &Path) -> Option<String> {
    let parts = relative.components().map(|part| match part {
        Component::Normal(part) => part.to_str(),
        _ => None,
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

/// Unlike `fs::read`, it spares the call that asks for the size.
fn read_small(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(8192);
    File::open(path)?.take(u64::MAX).read_to_end(&mut bytes)?;
    Ok(bytes)
}
