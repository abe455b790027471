//! Searching and copying whole folders.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::files::FileError;

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().flatten();
    found.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it == extension)
}

pub fn holds(folder: &Path, extension: &str) -> bool {
    files_in(folder).any(|path| has_extension(&path, extension))
}

/// Links are copied as what they point to, so that a tool cannot write through them.
pub fn copy_folder(
    from: &Path,
    to: &Path,
    wanted: impl Fn(&Path) -> bool,
) -> Result<(), FileError> {
    fs::create_dir_all(to).map_err(FileError::writing(to))?;
    let walk = WalkDir::new(from).follow_links(true).into_iter();
    // A link may lead to the copy itself.
    let is_target = |path: &Path| path.canonicalize().ok() == to.canonicalize().ok();
    let entries = walk
        .filter_entry(|it| wanted(it.path()) && !(it.file_type().is_dir() && is_target(it.path())));
    for entry in entries {
        let entry = match entry {
            Ok(entry) => entry,
            // A missing folder, and a link that is dead or leads in a circle, hold nothing to copy.
            Err(error) if error.io_error().is_none_or(|it| it.kind() == ErrorKind::NotFound) => {
                continue;
            }
            Err(error) => {
                let path = error.path().unwrap_or(from).into();
                return Err(FileError::Read { path, source: error.into() });
            }
        };
        let target = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(&target).map_err(FileError::writing(&target))?;
        } else if entry.file_type().is_file() && !target.exists() {
            File::open(entry.path()).map_err(FileError::reading(entry.path()))?;
            fs::copy(entry.path(), &target).map_err(FileError::writing(&target))?;
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn dead_and_circular_links_are_passed_over_but_an_unreadable_entry_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let (from, to) = (folder.path().join("from"), folder.path().join("to"));
        crate::files::write(&from.join("a.txt"), "").unwrap();
        symlink("gone", from.join("dead")).unwrap();
        symlink(".", from.join("circle")).unwrap();
        copy_folder(&from, &to, |_| true).unwrap();
        assert_eq!(files_in(&to).collect::<Vec<_>>(), [to.join("a.txt")]);

        symlink("a.txt/below", from.join("odd")).unwrap();
        let error = copy_folder(&from, &to, |_| true).unwrap_err();
        assert!(matches!(error, FileError::Read { path, .. } if path.ends_with("odd")));
    }
}
