//! Builds the CLI and the benchmarks with optimisation, and runs them.

use crate::workspace::Workspace;
use anyhow::Result;
use std::env::{self, consts::EXE_SUFFIX};
use xshell::cmd;

/// Only there for clap to let them pass: it drops a `--`, so `run` reads the arguments itself.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    _arguments: Vec<String>,
}

pub fn run(workspace: &Workspace) -> Result<()> {
    let sh = &workspace.sh;
    cmd!(sh, "cargo build --release --package tsr --package tsr-bench").run()?;
    let bench = workspace.cargo_target.join(format!("release/tsr-bench{EXE_SUFFIX}"));
    // The paths that the user gave start from the user's folder.
    let _folder = sh.push_dir(env::current_dir()?);
    Ok(sh.cmd(bench).args(env::args_os().skip(2)).quiet().run()?)
}
