//! The crates depend on each other in one direction, and on nothing that hinders cross-compiling.

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand};
use std::collections::BTreeMap;

fn workspace() -> Metadata {
    MetadataCommand::new().no_deps().exec().unwrap()
}

#[test]
fn front_ends_use_only_the_engine_and_the_pure_crates_use_no_front_end() {
    let allowed: BTreeMap<&str, &[&str]> = BTreeMap::from([
        ("tsr", &["tsr-engine"][..]),
        ("tsr-jni", &["tsr-engine"]),
        (
            "tsr-engine",
            &[
                "tsr-study",
                "tsr-conductor",
                "tsr-pages",
                "tsr-import",
                "tsr-suite",
                "tsr-impact",
                "tsr-reduce",
            ],
        ),
        (
            "tsr-study",
            &[
                "tsr-conductor",
                "tsr-pages",
                "tsr-compare",
                "tsr-import",
                "tsr-suite",
                "tsr-impact",
                "tsr-bytecode",
                "tsr-assess",
                "tsr-reduce",
                "tsr-jacoco",
            ],
        ),
        (
            "tsr-conductor",
            &[
                "tsr-pages",
                "tsr-observe",
                "tsr-classpath",
                "tsr-store",
                "tsr-suite",
                "tsr-impact",
                "tsr-reduce",
                "tsr-jacoco",
            ],
        ),
        ("tsr-pages", &["tsr-compare", "tsr-suite", "tsr-assess", "tsr-reduce"]),
        ("tsr-compare", &["tsr-import", "tsr-suite", "tsr-impact", "tsr-assess", "tsr-reduce"]),
        ("tsr-import", &["tsr-suite", "tsr-jacoco"]),
        ("tsr-suite", &["tsr-impact", "tsr-assess", "tsr-reduce"]),
        ("tsr-observe", &["tsr-classpath", "tsr-impact"]),
        ("tsr-store", &["tsr-impact"]),
        ("tsr-base", &[]),
        ("tsr-classpath", &["tsr-impact", "tsr-bytecode"]),
        ("tsr-impact", &["tsr-bytecode"]),
        ("tsr-bytecode", &[]),
        ("tsr-jacoco", &[]),
        ("tsr-assess", &[]),
        ("tsr-reduce", &[]),
        ("tsr-bench", &["tsr-engine", "tsr-classpath", "tsr-reduce"]),
        ("tsr-witness", &["tsr-observe", "tsr-store", "tsr-impact"]),
        ("xtask", &[]),
    ]);
    let metadata = workspace();
    assert_eq!(metadata.packages.len(), allowed.len(), "give every crate its layer here");
    for package in &metadata.packages {
        let ours = package.dependencies.iter().filter(|dependency| dependency.path.is_some());
        for dependency in ours.filter(|dependency| dependency.kind != DependencyKind::Development) {
            assert!(
                dependency.name == "tsr-base"
                    || allowed[package.name.as_str()].contains(&dependency.name.as_str()),
                "{} must not depend on {}",
                package.name,
                dependency.name
            );
        }
    }
}

#[test]
fn nothing_that_ships_is_built_with_a_c_compiler() {
    let tree = std::process::Command::new(env!("CARGO"))
        .args(["tree", "--package=tsr", "--package=tsr-jni", "--edges=no-dev", "--prefix=none"])
        .output()
        .unwrap();
    let tree = String::from_utf8(tree.stdout).unwrap();
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"rayon"), "{tree}");
    assert!(!crates.contains(&"cc") && !crates.contains(&"cmake"), "{tree}");
}

#[test]
fn the_maven_modules_have_the_version_of_the_crates() {
    let pom = std::fs::read_to_string(workspace().workspace_root.join("pom.xml")).unwrap();
    let first_version = pom.split("<version>").nth(1).unwrap().split('<').next().unwrap();
    assert_eq!(first_version, env!("CARGO_PKG_VERSION"));
}
