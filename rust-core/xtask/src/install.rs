//! Builds the CLI and the plugins for this machine.

use crate::stamp;
use crate::tools;
use crate::workspace::{VERSION, Workspace};
use anyhow::Result;
use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS};
use std::path::PathBuf;
use xshell::cmd;

/// Every Maven module that users need.
pub const SHIPPED_MODULES: [&str; 2] = ["--projects", "!integration-tests"];

#[derive(clap::Args)]
pub struct Options {
    /// Builds the Rust code without optimisation, which is quicker
    #[arg(long)]
    pub debug: bool,
    /// Leaves out the Gradle plugin
    #[arg(long)]
    pub no_gradle: bool,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let maven = workspace.maven()?;
    let cli = build_native(workspace, options.debug)?;
    maven.args(SHIPPED_MODULES).args(["--quiet", "-Dmaven.test.skip", "install"]).run()?;
    if !options.no_gradle && workspace.sh.path_exists("gradle-plugin") {
        let gradle = workspace.gradle(&tools::any_gradle(workspace)?);
        gradle.args(["--quiet", "--project-dir", "gradle-plugin", "publishToMavenLocal"]).run()?;
    }
    println!("Installed tsr {VERSION} in the local Maven repository. The CLI is {}", cli.display());
    Ok(())
}

/// Builds the CLI, whose path it returns, and the JNI library, which it lays out for the jar.
///
/// The libraries of `dist` stay. This platform's is replaced only once the sources have changed,
/// since the one built here needs this machine's C library.
pub fn build_native(workspace: &Workspace, debug: bool) -> Result<PathBuf> {
    let sh = &workspace.sh;
    let (profile, folder) = if debug { ("dev", "debug") } else { ("release", "release") };
    cmd!(sh, "cargo build --profile {profile} --package tsr --package tsr-jni").run()?;

    let built = workspace.cargo_target.join(folder);
    let libc = if cfg!(target_env = "musl") { "-musl" } else { "" };
    let native = sh.create_dir(workspace.native_dir().join(format!("{OS}-{ARCH}{libc}")))?;
    let library = format!("{DLL_PREFIX}tsr_jni{DLL_SUFFIX}");
    if !(native.join(&library).exists() && stamp::is_current(workspace)?) {
        if stamp::path(workspace).exists() {
            println!(
                "Other platforms keep libraries of older sources; `cargo xtask dist` renews them."
            );
            sh.remove_path(stamp::path(workspace))?;
        }
        sh.copy_file(built.join(library), native)?;
    }
    Ok(built.join(format!("tsr{EXE_SUFFIX}")))
}
