//! Fetches the tools that a contributor need not have installed.
//!
//! Each lives in its own folder under `target/tools`, or under `TSR_TOOLS` if that is set.

use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::env;
use std::path::{Path, PathBuf};
use xshell::cmd;

pub const NEWEST_GRADLE: &str = "9.3.1";

/// The Gradle on the PATH, else the newest supported one.
pub fn any_gradle(workspace: &Workspace) -> Result<PathBuf> {
    which::which("gradle").or_else(|_| gradle(workspace, NEWEST_GRADLE))
}

/// The launcher of one Gradle version: conda-forge's where micromamba is present, else Gradle's own.
pub fn gradle(workspace: &Workspace, version: &str) -> Result<PathBuf> {
    let name = format!("gradle-{version}");
    let home = if which::which("micromamba").is_ok() {
        conda(workspace, &name, &["--no-deps", &format!("gradle={version}")])?
    } else {
        let url = format!("https://services.gradle.org/distributions/{name}-bin.zip");
        fetch_once(workspace, &format!("{name}-bin"), |dir| unpack(workspace, &url, dir))?
            .join(&name)
    };
    launcher(&home, "gradle")
}

/// A conda-forge environment that holds `packages`.
pub fn conda(workspace: &Workspace, name: &str, packages: &[&str]) -> Result<PathBuf> {
    fetch_once(workspace, name, |dir| {
        let micromamba = which::which("micromamba")
            .with_context(|| format!("{name} comes from conda-forge: install micromamba"))?;
        let channel = ["--override-channels", "--channel", "conda-forge"];
        let sh = &workspace.sh;
        Ok(cmd!(sh, "{micromamba} create --quiet --yes --prefix {dir} {channel...} {packages...}")
            .run()?)
    })
}

/// Downloads through Maven, which every contributor has, with its proxy settings.
fn unpack(workspace: &Workspace, url: &str, dir: &Path) -> Result<()> {
    let goal = "com.googlecode.maven-download-plugin:download-maven-plugin:1.13.0:wget";
    let maven = workspace.maven()?.args(["--non-recursive", goal, "-Ddownload.unpack"]);
    Ok(maven
        .arg(format!("-Ddownload.url={url}"))
        .arg(format!("-Ddownload.outputDirectory={}", dir.display()))
        .run()?)
}

fn launcher(home: &Path, name: &str) -> Result<PathBuf> {
    which::which_in(name, Some(home.join("bin")), home)
        .with_context(|| format!("{} holds no {name}: delete it and try again", home.display()))
}

/// A marker tells a whole download from an interrupted one, which is begun again.
fn fetch_once(
    workspace: &Workspace,
    name: &str,
    fetch: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let tools = env::var_os("TSR_TOOLS").unwrap_or_else(|| "target/tools".into());
    let dir = workspace.root.join(tools).join(name);
    let marker = dir.join(".fetched");
    if !marker.exists() {
        workspace.sh.remove_path(&dir)?;
        fetch(&dir)?;
        workspace.sh.write_file(marker, "")?;
    }
    Ok(dir)
}
