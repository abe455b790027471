//! Runs the tests and the linters.

use crate::install::{self, SHIPPED_MODULES};
use crate::tools;
use crate::workspace::Workspace;
use anyhow::Result;
use std::env;
use std::path::PathBuf;
use xshell::cmd;

#[derive(clap::Args)]
pub struct TestOptions {
    /// Also runs the slow builds and the browser test, and every supported Maven, Gradle and JVM.
    /// Needs micromamba and Chromium
    #[arg(long)]
    all: bool,
    /// Also opens the report in Chromium, which must be on the PATH
    #[arg(long)]
    browser: bool,
    /// Runs only the integration tests that match, such as `GuardTest`, on what is installed
    #[arg(long, value_name = "PATTERN")]
    only: Option<String>,
}

pub fn test(workspace: &Workspace, options: &TestOptions) -> Result<()> {
    let mut builds = workspace.maven()?.args(["--projects", "integration-tests", "clean", "test"]);
    let gradle = tools::any_gradle(workspace)?;
    builds = builds.arg(format!("-Dit.gradle={}", gradle.display()));
    if options.all {
        builds = builds.args([
            "-Dit.exhaustive".to_owned(),
            versions(workspace, "it.gradles", &tools::GRADLES, tools::gradle)?,
            versions(workspace, "it.mavens", &tools::MAVENS, tools::maven)?,
            versions(workspace, "it.jdks", &tools::JDKS, tools::jdk)?,
        ]);
    }
    if let Some(pattern) = &options.only {
        return Ok(builds.arg(format!("-Dtest={pattern}")).run()?);
    }

    let ignored = (options.all || options.browser).then_some("--include-ignored");
    cmd!(workspace.sh, "cargo test --workspace -- {ignored...}").run()?;
    install::build_native(workspace, false)?;
    workspace.maven()?.args(SHIPPED_MODULES).arg("install").run()?;
    let tasks = ["--project-dir", "gradle-plugin", "check", "publishToMavenLocal"];
    workspace.gradle(&gradle).args(tasks).run()?;
    Ok(builds.run()?)
}

/// Fetches each version of a tool, and lists them in a property for the integration tests.
fn versions(
    workspace: &Workspace,
    property: &str,
    versions: &[&str],
    fetch: fn(&Workspace, &str) -> Result<PathBuf>,
) -> Result<String> {
    let paths: Result<Vec<_>> = versions.iter().map(|version| fetch(workspace, version)).collect();
    Ok(format!("-D{property}={}", env::join_paths(paths?)?.display()))
}

pub fn lint(workspace: &Workspace) -> Result<()> {
    let sh = &workspace.sh;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets -- --deny warnings").run()?;
    workspace.maven()?.args(["spotless:check", "checkstyle:check"]).run()?;

    let actionlint = tools::actionlint(workspace)?;
    cmd!(sh, "{actionlint}").run()?;
    Ok(cmd!(sh, "{actionlint} docs/ci/github.yml docs/ci/github-shards.yml").run()?)
}
