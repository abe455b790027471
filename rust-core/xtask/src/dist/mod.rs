//! Builds a release in `target/dist`: a Maven repository, the CLI's archives, and the crates.

pub mod check;
mod cross;
mod notices;

use crate::install::SHIPPED_MODULES;
use crate::workspace::{VERSION, Workspace};
use crate::{stamp, tools};
use anyhow::Result;
use cross::{PLATFORMS, Platform};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use xshell::cmd;

/// The command line, and all that it depends on.
const CRATES: [&str; 17] = [
    "tsr",
    "tsr-engine",
    "tsr-study",
    "tsr-conductor",
    "tsr-pages",
    "tsr-compare",
    "tsr-import",
    "tsr-suite",
    "tsr-observe",
    "tsr-store",
    "tsr-classpath",
    "tsr-impact",
    "tsr-bytecode",
    "tsr-assess",
    "tsr-reduce",
    "tsr-jacoco",
    "tsr-base",
];
const NOTICES: &str = "THIRD-PARTY-NOTICES.txt";

fn folder(workspace: &Workspace) -> PathBuf {
    workspace.root.join("target/dist")
}

pub fn run(workspace: &Workspace) -> Result<()> {
    let (sh, dist) = (&workspace.sh, folder(workspace));
    sh.remove_path(&dist)?;
    let sources = stamp::of_sources(workspace)?;
    let notices = workspace.native_dir().join(NOTICES);
    sh.write_file(&notices, notices::of_crates(workspace)?)?;
    for platform in &PLATFORMS {
        let built = platform.build(workspace)?;
        sh.copy_file(&built.library, sh.create_dir(workspace.native_dir().join(platform.name))?)?;
        archive(workspace, platform, &[&built.cli, &notices, Path::new("LICENSE")])?;
    }
    sh.write_file(stamp::path(workspace), sources)?;
    package_crates(workspace)?;
    publish_plugins(workspace)?;
    println!("The release is in {}. `cargo xtask check-dist` tries it.", dist.display());
    Ok(())
}

fn archive(workspace: &Workspace, platform: &Platform, files: &[&Path]) -> Result<()> {
    let sh = &workspace.sh;
    let name = format!("tsr-{VERSION}-{}", platform.name);
    let staging = sh.create_temp_dir()?;
    let (from, to) = (staging.path(), sh.create_dir(folder(workspace).join("cli"))?.join(&name));
    for file in files {
        sh.copy_file(file, sh.create_dir(from.join(&name))?)?;
    }
    let pack = if platform.is_windows() {
        cmd!(sh, "jar --create --no-manifest --file {to}.zip -C {from} {name}")
    } else {
        cmd!(sh, "tar -czf {to}.tar.gz -C {from} {name}")
    };
    Ok(pack.run()?)
}

fn package_crates(workspace: &Workspace) -> Result<()> {
    let sh = &workspace.sh;
    let packages = CRATES.map(|name| format!("--package={name}"));
    // `check-dist` compiles them, so Cargo need not.
    cmd!(sh, "cargo package --quiet --allow-dirty --no-verify {packages...}").run()?;
    let crates = sh.create_dir(folder(workspace).join("crates"))?;
    for name in CRATES {
        let packaged = workspace.cargo_target.join(format!("package/{name}-{VERSION}.crate"));
        sh.copy_file(packaged, &crates)?;
    }
    Ok(())
}

fn publish_plugins(workspace: &Workspace) -> Result<()> {
    let url = repository_url(workspace);
    let maven = workspace.maven()?.args(SHIPPED_MODULES);
    maven
        .args(["--quiet", "--activate-profiles", "dist", "-Dmaven.test.skip", "clean", "deploy"])
        .arg(format!("-DaltDeploymentRepository=dist::{url}"))
        .run()?;
    let gradle = workspace.gradle(&tools::any_gradle(workspace)?);
    let task = ["--quiet", "--project-dir", "gradle-plugin", "publish"];
    Ok(gradle.args(task).arg(format!("-PdistRepository={url}")).run()?)
}

fn repository_url(workspace: &Workspace) -> String {
    file_url(&folder(workspace).join("repository"))
}

fn file_url(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':');
    let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use walkdir::WalkDir;

    /// A packaged crate holds only its own folder.
    #[test]
    fn what_a_published_crate_depends_on_is_published() {
        let metadata = cargo_metadata::MetadataCommand::new().no_deps().exec().unwrap();
        for name in CRATES {
            let package = metadata.packages.iter().find(|it| *it.name == name).expect(name);
            for needed in package.dependencies.iter().filter(|it| it.path.is_some()) {
                assert!(CRATES.contains(&needed.name.as_str()), "{name} needs {}", needed.name);
            }
        }
    }

    #[test]
    fn published_crates_include_no_file_from_outside() {
        let mut included = 0;
        for name in CRATES {
            let folder = name.strip_prefix("tsr-").unwrap_or("cli");
            let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(folder);
            let entries = WalkDir::new(root.join("src")).into_iter().map(Result::unwrap);
            for source in entries.filter(|entry| entry.file_type().is_file()) {
                for rest in fs::read_to_string(source.path()).unwrap().split("include_").skip(1) {
                    let file = source.path().with_file_name(rest.split('"').nth(1).unwrap());
                    let (file, root) = (file.canonicalize().unwrap(), root.canonicalize().unwrap());
                    assert!(file.starts_with(root), "{name} includes {}", file.display());
                    included += 1;
                }
            }
        }
        assert!(included > 0);
    }
}
