//! No modules of one folder import each other in a ring. What their parent defines, they may share.

use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use walkdir::WalkDir;

/// A module's path within its crate.
type Module = Vec<String>;

static PATH: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b((?:\w+::)+)(?:\{([^}]*)\}|([\w*]+))").unwrap());

/// The paths that a file names, with those in braces spelled out. Its tests don't count.
fn paths(source: &str) -> Vec<Module> {
    let code = source.split("#[cfg(test)]").next().unwrap().lines();
    let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
    let (code, mut found) = (code.join("\n"), Vec::new());
    for path in PATH.captures_iter(&code) {
        for last in path.get(2).or(path.get(3)).unwrap().as_str().split(',') {
            let last = last.split_whitespace().next().unwrap_or("self");
            found.push(format!("{}{last}", &path[1]).split("::").map(String::from).collect());
        }
    }
    found
}

/// Which module imports which of its siblings.
fn arrows(folder: &Path) -> BTreeSet<(Module, Module)> {
    let files = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |file: PathBuf| {
        let name = file.strip_prefix(folder).unwrap().with_extension("");
        let parts = name.iter().map(|part| part.to_str().unwrap().to_owned());
        let module = parts.filter(|part| !["mod", "lib", "main"].contains(&part.as_str()));
        (module.collect(), std::fs::read_to_string(file).unwrap())
    };
    let sources: BTreeMap<Module, String> =
        files.filter(|file| file.extension().is_some_and(|it| it == "rs")).map(read).collect();
    let mut arrows = BTreeSet::new();
    for (from, source) in &sources {
        for path in paths(source) {
            let ups = path.iter().take_while(|part| *part == "super").count();
            let to = match path[0].as_str() {
                "crate" => path[1..].to_vec(),
                "super" => [&from[..from.len() - ups], &path[ups..]].concat(),
                _ => continue,
            };
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let (parent, Some(name)) = (&to[..shared], to.get(shared)) else { continue };
            let child = |name: &String| {
                Some([parent, std::slice::from_ref(name)].concat())
                    .filter(|it| sources.contains_key(it))
            };
            // A name that is no module may be one that the parent takes from a child.
            let taken = || {
                let declares = |source: &str| {
                    ["struct", "enum"]
                        .iter()
                        .any(|kind| source.contains(&format!("pub {kind} {name} ")))
                };
                let holds = |path: &Module| {
                    path[1] == *name
                        || path[1] == "*"
                            && child(&path[0]).is_some_and(|it| declares(&sources[&it]))
                };
                paths(&sources[parent])
                    .iter()
                    .filter(|path| holds(path))
                    .find_map(|path| child(&path[0]))
            };
            if let (Some(from), Some(to)) = (from.get(..=shared), child(name).or_else(taken)) {
                arrows.insert((from.to_vec(), to));
            }
        }
    }
    arrows.retain(|(from, to)| from != to);
    arrows
}

#[test]
fn no_modules_import_each_other_in_a_ring() {
    let (mut seen, mut rings) = (0, Vec::new());
    for member in Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().read_dir().unwrap() {
        let folder = member.unwrap().path().join("src");
        let mut left = arrows(&folder);
        seen += left.len();
        // An arrow in a ring has one before it and one after it.
        let loose = |all: &BTreeSet<(Module, Module)>| {
            let linked = |(from, to): &&(Module, Module)| {
                all.iter().any(|it| it.1 == *from) && all.iter().any(|it| it.0 == *to)
            };
            all.iter().find(|arrow| !linked(arrow)).cloned()
        };
        while let Some(arrow) = loose(&left) {
            left.remove(&arrow);
        }
        let name = folder.parent().unwrap().file_name().unwrap().display();
        rings.extend(
            left.iter()
                .map(|(from, to)| format!("{name}: {} -> {}", from.join("::"), to.join("::"))),
        );
    }
    assert!(seen > 100, "only {seen} imports were understood");
    assert!(rings.is_empty(), "{rings:#?}");
}
