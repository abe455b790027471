//! Runs the tests and the linters.

use crate::install::{self, SHIPPED_MODULES};
use crate::tools;
use crate::workspace::Workspace;
use anyhow::Result;
use xshell::cmd;

#[derive(clap::Args)]
pub struct TestOptions {
    /// Also runs the slow builds and the browser test, with every supported Maven, Gradle and JVM
    #[arg(long)]
    all: bool,
    /// Also opens the report in Chromium, which must be on the PATH
    #[arg(long)]
    browser: bool,
}

pub fn test(workspace: &Workspace, options: &TestOptions) -> Result<()> {
    let maven = workspace.maven()?;
    let ignored = (options.all || options.browser).then_some("--include-ignored");
    cmd!(workspace.sh, "cargo test --workspace -- {ignored...}").run()?;

    install::build_native(workspace, false)?;
    maven.args(SHIPPED_MODULES).arg("install").run()?;
    let gradle = tools::any_gradle(workspace)?;
    let tasks = ["--project-dir", "gradle-plugin", "check", "publishToMavenLocal"];
    workspace.gradle(&gradle).args(tasks).run()?;

    let builds = workspace.maven()?.args(["--projects", "integration-tests", "test"]);
    Ok(builds.arg(format!("-Dit.gradle={}", gradle.display())).run()?)
}

pub fn lint(workspace: &Workspace) -> Result<()> {
    let sh = &workspace.sh;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets -- --deny warnings").run()?;
    Ok(workspace.maven()?.args(["spotless:check", "checkstyle:check"]).run()?)
}
