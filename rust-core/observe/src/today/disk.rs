//! The hashes of files and folders.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use globset::GlobBuilder;
use tsr_impact::input::{ABSENT, UNKNOWN, hash_of, mixed};
use walkdir::WalkDir;

pub const FILE: u64 = 1;
pub const FOLDER: u64 = 2;
const LINK: u64 = 4;
/// What tools keep in a checkout for themselves.
const UNLISTED: [&str; 3] = [".tsr", ".git", ".gradle"];

pub fn exists(path: &Path) -> u64 {
    let kind = |found: Metadata| if found.is_dir() { FOLDER } else { FILE };
    match path.symlink_metadata() {
        Ok(found) if found.is_symlink() => LINK | path.metadata().map_or(ABSENT, kind),
        found => found.map_or(ABSENT, kind),
    }
}

/// The `permissions`, `owner` or `time` of a path.
pub fn attribute(path: &Path, which: &str) -> u64 {
    let Ok(found) = path.metadata() else { return ABSENT };
    #[cfg(unix)]
    let (mode, owner) = {
        use std::os::unix::fs::MetadataExt;
        (found.mode(), [found.uid(), found.gid()])
    };
    #[cfg(windows)]
    let (mode, owner) = (std::os::windows::fs::MetadataExt::file_attributes(&found), [0u32; 2]);
    match which {
        "permissions" => permissions(mode),
        "owner" => mixed(owner.map(u64::from)),
        _ => {
            let time = found.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
            time.map_or(UNKNOWN, |it| present(it.as_nanos() as u64))
        }
    }
}

/// The hash of a Unix mode, or of Windows's attributes.
pub fn permissions(mode: u32) -> u64 {
    1 << 32 | u64::from(mode & 0o777)
}

/// Of a folder, all that is beneath it. A pipe or a device is never opened.
pub fn content(path: &Path) -> u64 {
    match path.metadata() {
        Err(_) => ABSENT,
        Ok(found) if found.is_dir() => of_files(path, files_beneath(path, &|_| true)),
        Ok(found) if found.is_file() => tsr_classpath::hash_file(path).map_or(UNKNOWN, present),
        Ok(_) => UNKNOWN,
    }
}

/// An empty file's checksum would pass for a missing file.
pub fn present(checksum: u64) -> u64 {
    checksum.max(ABSENT + 1)
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn names(folder: &Path) -> Option<BTreeSet<String>> {
    Some(folder.read_dir().ok()?.flatten().map(|entry| name_of(&entry.path())).collect())
}

pub fn listing(names: Option<BTreeSet<String>>) -> u64 {
    names
        .map_or(ABSENT, |names| hash_of(names.iter().filter(|it| !UNLISTED.contains(&it.as_str()))))
}

/// The files that `glob` matches from `base`, or that lie in a folder which it names. Wildcards
/// don't lead into `output`.
pub fn matching(base: &Path, glob: &str, output: &Path) -> u64 {
    match matches(base, glob, output) {
        Some((start, found)) if found == [start.clone()] => content(&start),
        Some((start, found)) => of_files(&start, found),
        None => UNKNOWN,
    }
}

/// Those files, after the folder in which the search starts.
pub fn matches(base: &Path, glob: &str, output: &Path) -> Option<(PathBuf, Vec<PathBuf>)> {
    let glob = glob.replace('\\', "/");
    let fixed =
        glob.find(['*', '?', '[', '{']).map(|wild| glob[..wild].rfind('/').map_or(0, |at| at + 1));
    let Some(fixed) = fixed else {
        return Some((base.join(&glob), files_beneath(&base.join(glob), &|_| true)));
    };
    let matcher = GlobBuilder::new(&glob[fixed..]).literal_separator(true).build().ok()?;
    let (matcher, start) = (matcher.compile_matcher(), base.join(&glob[..fixed]));
    let matches =
        |path: &PathBuf| path.strip_prefix(&start).is_ok_and(|inside| matcher.is_match(inside));
    let mut found = files_beneath(&start, &|path| path != output);
    found.retain(matches);
    Some((start, found))
}

fn files_beneath(folder: &Path, enters: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || enters(entry.path()) && !UNLISTED.iter().any(|it| entry.file_name() == *it)
    };
    let files = walk.filter_entry(wanted).flatten().filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).collect()
}

fn of_files(base: &Path, files: Vec<PathBuf>) -> u64 {
    let name = |path: &Path| {
        let inside = path.strip_prefix(base).unwrap_or(path);
        hash_of(inside.iter().map(|part| part.as_encoded_bytes()))
    };
    mixed(files.iter().flat_map(|path| [name(path), content(path)]))
}
