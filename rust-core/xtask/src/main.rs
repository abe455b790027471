//! Builds, tests and packages tsr.
//!
//! Three build tools take part, and each needs what the one before it made: Cargo's library goes
//! into Maven's jars, which Gradle's plugin depends on. These tasks hold that order in one place.

mod check;
mod install;
mod tools;
mod workspace;

use anyhow::Result;
use clap::Parser;
use workspace::Workspace;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, tests and packages tsr")]
enum Task {
    /// Builds the CLI, and puts both plugins in the local Maven repository
    Install(install::Options),
    /// Runs the tests of every part
    Test(check::TestOptions),
    /// Checks the layout of the Rust and Java sources, and lints them
    Lint,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let workspace = Workspace::open()?;
    match task {
        Task::Install(options) => install::run(&workspace, &options),
        Task::Test(options) => check::test(&workspace, &options),
        Task::Lint => check::lint(&workspace),
    }
}
