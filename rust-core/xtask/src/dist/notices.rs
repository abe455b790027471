//! Gathers the licences of the crates that are linked into the binaries, which must travel with them.

use crate::workspace::Workspace;
use anyhow::Result;
use cargo_metadata::MetadataCommand;
use std::collections::{BTreeMap, BTreeSet};
use xshell::cmd;

/// Each distinct licence text once, under the crates that carry it.
pub fn of_crates(workspace: &Workspace) -> Result<String> {
    let sh = &workspace.sh;
    let tree = cmd!(sh, "cargo tree --package tsr --package tsr-jni --target all --prefix none")
        .args(["--edges", "normal,no-proc-macro", "--no-dedupe"])
        .read()?;
    let linked: BTreeSet<_> = tree.lines().collect();

    let mut holders: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in MetadataCommand::new().exec()?.packages {
        let name = format!("{} v{}", package.name, package.version);
        if !linked.contains(name.as_str()) {
            continue;
        }
        let mut texts = Vec::new();
        for file in sh.read_dir(package.manifest_path.with_file_name(""))? {
            let stem = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if file.is_file() && ["LICEN", "COPY", "NOTICE"].iter().any(|s| stem.starts_with(s)) {
                texts.push(sh.read_file(file)?);
            }
        }
        if texts.is_empty() {
            texts.push(format!("Licensed under {}", package.license.unwrap_or_default()));
        }
        for text in texts {
            holders.entry(text.trim().to_owned()).or_default().push(name.clone());
        }
    }
    let sections =
        holders.iter().map(|(text, crates)| format!("== {}\n\n{text}\n\n", crates.join(", ")));
    Ok(sections.collect())
}
