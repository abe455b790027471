//! Builds, tests and packages tsr.
//!
//! Three build tools take part, and each needs what the one before it made: Cargo's library goes
//! into Maven's jars, which Gradle's plugin depends on. These tasks hold that order in one place.

mod bench;
mod check;
mod demo;
mod dist;
mod install;
mod settings;
mod stamp;
mod tools;
mod witness;
mod workspace;

use anyhow::Result;
use clap::Parser;
use workspace::Workspace;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, tests and packages tsr")]
enum Task {
    /// Reduces the sample project, edits it, and times its tests at each step
    Demo(demo::Options),
    /// Builds the CLI, and puts both plugins in the local Maven repository
    Install(install::Options),
    /// Runs the tests of every part
    Test(check::TestOptions),
    /// Lints the Rust, the Java and the workflows. Needs actionlint or micromamba
    Lint,
    /// Declares the settings of rust-core/conductor/src/settings/settings.txt in both plugins
    Settings,
    /// Measures speed and memory; `cargo xtask bench --help` lists the parts
    Bench(bench::Args),
    /// Runs a Maven module's tests under strace, and lists what they used that tsr did not see
    Witness(bench::Args),
    /// Builds a release for every platform in target/dist. Needs micromamba
    Dist,
    /// Installs that release with Maven, Gradle and Cargo, and uses it
    CheckDist,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let workspace = Workspace::open()?;
    match task {
        Task::Demo(options) => demo::run(&workspace, &options),
        Task::Install(options) => install::run(&workspace, &options),
        Task::Test(options) => check::test(&workspace, &options),
        Task::Lint => check::lint(&workspace),
        Task::Settings => settings::run(&workspace.root),
        Task::Bench(_) => bench::run(&workspace),
        Task::Witness(_) => witness::run(&workspace),
        Task::Dist => dist::run(&workspace),
        Task::CheckDist => dist::check::run(&workspace),
    }
}
