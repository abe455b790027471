//! Fetches the tools that a contributor need not have installed.
//!
//! Each lives in its own folder under `target/tools`, or under `TSR_TOOLS` if that is set.

use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::env;
use std::path::{Path, PathBuf};
use xshell::cmd;

/// The versions that `test --all` covers, oldest first.
pub const GRADLES: [&str; 3] = ["7.4.2", "8.11.1", "9.3.1"];
pub const MAVENS: [&str; 4] = ["3.6.3", "3.8.8", "3.9.16", "4.0.0-rc-6"];
pub const JDKS: [&str; 5] = ["8", "11", "17", "21", "25"];

/// The Gradle on the PATH, else the newest supported one.
pub fn any_gradle(workspace: &Workspace) -> Result<PathBuf> {
    which::which("gradle").or_else(|_| gradle(workspace, GRADLES[GRADLES.len() - 1]))
}

/// The launcher of one Gradle version: conda-forge's where micromamba is present, else Gradle's own.
pub fn gradle(workspace: &Workspace, version: &str) -> Result<PathBuf> {
    let name = format!("gradle-{version}");
    // conda-forge has no Gradle for Windows.
    let home = if cfg!(unix) && which::which("micromamba").is_ok() {
        let packages = ["--no-deps".to_owned(), format!("gradle={version}")];
        fetch_once(workspace, &name, |dir| conda(workspace, dir, &packages))?
    } else {
        let url = format!("https://services.gradle.org/distributions/{name}-bin.zip");
        fetch_once(workspace, &format!("{name}-bin"), |dir| download(workspace, &url, dir))?
            .join(&name)
    };
    which::which_in("gradle", Some(home.join("bin")), &home)
        .with_context(|| format!("{} holds no Gradle: delete it and try again", home.display()))
}

/// The home of one Maven version.
pub fn maven(workspace: &Workspace, version: &str) -> Result<PathBuf> {
    let name = format!("apache-maven-{version}");
    let dir = fetch_once(workspace, &name, |dir| {
        let unpack = workspace.maven()?.args(["--quiet", "--non-recursive", "dependency:unpack"]);
        Ok(unpack
            .arg(format!("-Dartifact=org.apache.maven:apache-maven:{version}:tar.gz:bin"))
            .arg(format!("-DoutputDirectory={}", dir.display()))
            .arg("-Dmdep.overWriteReleases")
            .run()?)
    })?;
    Ok(dir.join(name))
}

/// The home of one major version of the JDK.
pub fn jdk(workspace: &Workspace, version: &str) -> Result<PathBuf> {
    let dir = fetch_once(workspace, &format!("jdk-{version}"), |dir| {
        conda(workspace, dir, &[format!("openjdk={version}")])
    })?;
    // Up to Java 8, conda-forge spreads the JDK over the environment itself.
    Ok(if version == "8" { dir } else { dir.join("lib/jvm") })
}

/// The actionlint on the PATH, else conda-forge's.
pub fn actionlint(workspace: &Workspace) -> Result<PathBuf> {
    which::which("actionlint").or_else(|_| {
        let fetch = |dir: &Path| conda(workspace, dir, &["actionlint".to_owned()]);
        Ok(fetch_once(workspace, "actionlint", fetch)?.join("bin/actionlint"))
    })
}

/// Creates a conda-forge environment in `dir`.
pub fn conda(workspace: &Workspace, dir: &Path, packages: &[String]) -> Result<()> {
    let micromamba = which::which("micromamba").with_context(|| {
        format!("{} must come from conda-forge: install micromamba", packages.join(", "))
    })?;
    let create = cmd!(workspace.sh, "{micromamba} create --quiet --yes --prefix {dir}");
    Ok(create.args(["--override-channels", "--channel", "conda-forge"]).args(packages).run()?)
}

/// Downloads and unpacks through Maven, which every contributor has, with its proxy settings.
fn download(workspace: &Workspace, url: &str, dir: &Path) -> Result<()> {
    let goal = "com.googlecode.maven-download-plugin:download-maven-plugin:1.13.0:wget";
    let maven = workspace.maven()?.args(["--non-recursive", goal, "-Ddownload.unpack"]);
    Ok(maven
        .arg(format!("-Ddownload.url={url}"))
        .arg(format!("-Ddownload.outputDirectory={}", dir.display()))
        .run()?)
}

/// A marker tells a whole download from an interrupted one, which is begun again.
pub fn fetch_once(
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
