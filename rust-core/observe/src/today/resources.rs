//! Resources as an application's container reads them.

use std::path::Path;

use globset::GlobBuilder;
use tsr_classpath::Class;
use tsr_impact::input::{ABSENT, UNKNOWN, hash_of};
use tsr_impact::properties;

use super::{Today, disk};

/// A hash of the settings in the first copy of a resource, or in `all`, and whether it leaves out
/// a stamp of the build.
pub fn settings(today: &Today, name: &str, all: bool) -> (u64, bool) {
    let copies = today.class_path.copies(name).take(if all { usize::MAX } else { 1 });
    let parsed = Vec::from_iter(copies.map(|bytes| properties::settings(&bytes)));
    let has_stamp = parsed.iter().any(|it| it.has_stamp);
    match parsed[..] {
        [] => (ABSENT, false),
        // Nothing tells which tests such a template or setting reaches.
        _ if has_stamp && refers_to_stamp(today) => (today.class_path.resource(name, all), false),
        _ => (hash_of(parsed.iter().map(|it| &it.text)), has_stamp),
    }
}

fn refers_to_stamp(today: &Today) -> bool {
    *today.refers_to_stamp.get_or_init(|| {
        let Ok(own) = today.class_path.own_resources() else { return true };
        own.keys()
            .flat_map(|name| today.class_path.copies(name))
            .any(|it| properties::refers_to_stamp(&it))
    })
}

/// A hash of the names in a folder of the class path, but for the classes that are never beans, and
/// the folders that hold nothing else. None if that leaves nothing.
pub fn candidates(today: &Today, folder: &Path, by_marks: bool) -> Option<u64> {
    let seen = |class: &Class| if by_marks { class.scanned_by_marks() } else { class.scanned };
    let counts = |name: &String| {
        let path = folder.join(name);
        match today.class_path.locate(&path).as_deref().and_then(|it| it.strip_suffix(".class")) {
            Some(class) => today.class_path.class(class).is_none_or(|class| seen(class) != 0),
            None => {
                path.is_symlink() || !path.is_dir() || candidates(today, &path, by_marks).is_some()
            }
        }
    };
    let names = Vec::from_iter(disk::names(folder)?.into_iter().filter(counts));
    (!names.is_empty()).then(|| hash_of(names))
}

/// The part of one of Spring's patterns that searches every jar from its root. Any other pattern
/// starts by looking up a folder, which is an input of its own.
pub fn from_every_root(pattern: &str) -> Option<&str> {
    let path = pattern.strip_prefix("classpath*:")?.trim_start_matches('/');
    path.split('/').next()?.contains(['*', '?', '{']).then_some(path)
}

/// A hash of the names that match such a part.
pub fn scanned(today: &Today, pattern: &str) -> u64 {
    // Braces and brackets mean something else to Spring.
    let glob = if pattern.contains(['{', '[', '\\']) { "**" } else { pattern };
    let glob = GlobBuilder::new(glob).literal_separator(true).build();
    glob.map_or(UNKNOWN, |glob| today.class_path.matching(&glob.compile_matcher()))
}
