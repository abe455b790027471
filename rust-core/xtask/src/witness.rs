//! Builds the second witness, and runs it.

use crate::workspace::Workspace;
use anyhow::Result;
use std::env;
use xshell::cmd;

pub fn run(workspace: &Workspace) -> Result<()> {
    let sh = &workspace.sh;
    cmd!(sh, "cargo build --package tsr-witness").run()?;
    // The paths that the user gave start from the user's folder.
    let _folder = sh.push_dir(env::current_dir()?);
    let witness = workspace.cargo_target.join("debug/tsr-witness");
    Ok(sh.cmd(witness).args(env::args_os().skip(2)).quiet().run()?)
}
