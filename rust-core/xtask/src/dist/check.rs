//! Installs the release in each way that the manual gives, away from the checkout and its caches.

use super::{CRATES, file_url, folder, repository_url};
use crate::demo::{Sample, Tool};
use crate::tools;
use crate::workspace::{VERSION, Workspace};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::cmd;

pub fn run(workspace: &Workspace) -> Result<()> {
    let sh = &workspace.sh;
    let dist = folder(workspace);
    ensure!(dist.join("repository").exists(), "there is no release: run `cargo xtask dist` first");
    let temp = sh.create_temp_dir()?;
    let scratch = temp.path();

    let sample = with_maven(workspace, scratch, &repository_url(workspace))?;
    with_gradle(workspace, scratch, &repository_url(workspace))?;

    let suite = sample.dir.join(".tsr/cache/suite.json.gz");
    let url = file_url(&workspace.root);
    install_cli(
        workspace,
        scratch,
        &["--locked".into(), "--git".into(), url, "tsr".into()],
        &suite,
    )?;
    let mut from_crates = vec![format!("--path={}/tsr-{VERSION}", scratch.display())];
    for name in CRATES {
        // GNU tar takes the drive of a Windows path for a host, so it gets no path.
        let packed = sh.read_binary_file(dist.join(format!("crates/{name}-{VERSION}.crate")))?;
        let _in_scratch = sh.push_dir(scratch);
        cmd!(sh, "tar -xzf -").stdin(packed).run()?;
        let unpacked = scratch.join(format!("{name}-{VERSION}"));
        if name != "tsr" {
            from_crates.push(format!("--config=patch.crates-io.{name}.path={unpacked:?}"));
        }
    }
    install_cli(workspace, scratch, &from_crates, &suite)?;
    println!("The release installs and works with Maven, Gradle and Cargo.");
    Ok(())
}

fn with_maven<'a>(workspace: &'a Workspace, scratch: &Path, url: &str) -> Result<Sample<'a>> {
    let empty = format!("-Dmaven.repo.local={}", scratch.join("maven-repository").display());
    let sample = Sample::copy(workspace, scratch.join("maven"), Tool::Maven, vec![empty])?;
    let repository = format!(
        "<pluginRepositories><pluginRepository><id>tsr</id><url>{url}</url>\
         </pluginRepository></pluginRepositories><build>"
    );
    sample.edit("pom.xml", "<build>", &repository)?;
    sample.reduce_and_compare()?;
    Ok(sample)
}

fn with_gradle(workspace: &Workspace, scratch: &Path, url: &str) -> Result<()> {
    let tool = Tool::Gradle(tools::any_gradle(workspace)?);
    let empty = format!("--gradle-user-home={}", scratch.join("gradle-home").display());
    let sample = Sample::copy(workspace, scratch.join("gradle"), tool, vec![empty])?;
    sample.edit("settings.gradle", "mavenLocal()", &format!("maven {{ url = uri(\"{url}\") }}"))?;
    sample.reduce_and_compare()
}

fn install_cli(workspace: &Workspace, root: &Path, source: &[String], suite: &Path) -> Result<()> {
    let sh = &workspace.sh;
    // Both installs share the compiled dependencies.
    let output = root.join("cargo");
    cmd!(
        sh,
        "cargo install --quiet --debug --force --root {root} --target-dir {output} {source...}"
    )
    .run()?;
    Ok(cmd!(sh, "{root}/bin/tsr reduce {suite}").run()?)
}
