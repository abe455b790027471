//! Finds the files of an import, and remembers them, so that the result replaces none.

use std::path::{Path, PathBuf};

use super::{Error, unpacked_name};
use tsr_base::files::FileError;

pub struct Inputs<'a> {
    /// The file or folder that the user named.
    pub given: &'a Path,
    found: Vec<PathBuf>,
}

impl<'a> Inputs<'a> {
    pub fn new(given: &'a Path) -> Self {
        Inputs { given, found: vec![given.into()] }
    }

    /// The given file, or those in the given folder whose names end in `ending`, sorted.
    pub fn all(&mut self, ending: &'static str) -> Result<Vec<PathBuf>, Error> {
        let given = self.given;
        if !given.is_dir() {
            return Ok(vec![given.into()]);
        }
        let entries = given.read_dir().and_then(|entries| entries.map(|e| Ok(e?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(FileError::reading(given))?;
        paths.retain(|path| unpacked_name(path).to_lowercase().ends_with(ending));
        paths.sort();
        if paths.is_empty() {
            return Err(Error::NotInFolder { folder: given.into(), ending });
        }
        self.found.extend_from_slice(&paths);
        Ok(paths)
    }

    /// Like [`Self::all`], for a format that has one such file.
    pub fn only(&mut self, ending: &'static str) -> Result<PathBuf, Error> {
        match <[PathBuf; 1]>::try_from(self.all(ending)?) {
            Ok([path]) => Ok(path),
            Err(_) => Err(Error::SeveralInFolder { folder: self.given.into(), ending }),
        }
    }

    /// The file `name` in the folder of `path`, gzipped or not.
    pub fn beside(&mut self, path: &Path, name: &str) -> Option<PathBuf> {
        let candidates = [path.with_file_name(name), path.with_file_name(format!("{name}.gz"))];
        let found = candidates.into_iter().find(|candidate| candidate.is_file());
        self.found.extend(found.clone());
        found
    }

    pub fn check_spared_by(&self, output: &Path) -> Result<(), Error> {
        let Ok(output) = output.canonicalize() else { return Ok(()) };
        match self.found.iter().find(|path| path.canonicalize().is_ok_and(|path| path == output)) {
            Some(path) => Err(Error::WouldOverwrite { path: path.clone() }),
            None => Ok(()),
        }
    }
}
