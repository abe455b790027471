//! Where things are in the checkout, and how each build tool is called there.

use anyhow::{Context, Result};
use cargo_metadata::MetadataCommand;
use std::env;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Workspace {
    /// A shell whose current folder is `root`.
    pub sh: Shell,
    pub root: PathBuf,
    /// Cargo's output, which `CARGO_TARGET_DIR` can move.
    pub cargo_target: PathBuf,
}

impl Workspace {
    pub fn open() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let sh = Shell::new()?;
        sh.change_dir(&metadata.workspace_root);
        Ok(Self {
            sh,
            root: metadata.workspace_root.into(),
            cargo_target: metadata.target_directory.into(),
        })
    }

    /// The folder from which the bridge's jar takes the native libraries, a folder per platform.
    pub fn native_dir(&self) -> PathBuf {
        self.root.join("target/native")
    }

    pub fn maven(&self) -> Result<Cmd<'_>> {
        let mvn = which::which("mvn")
            .context("mvn is not on the PATH: install Maven 3.8 or later, and JDK 17 or later")?;
        Ok(cmd!(self.sh, "{mvn} --batch-mode --no-transfer-progress"))
    }

    /// Gradle does not read `MAVEN_OPTS`, so a local repository named there is passed on.
    pub fn gradle(&self, launcher: &Path) -> Cmd<'_> {
        let options = env::var("MAVEN_OPTS").unwrap_or_default();
        let repository =
            options.split_whitespace().rfind(|option| option.starts_with("-Dmaven.repo.local="));
        cmd!(self.sh, "{launcher} --no-daemon --console=plain {repository...}")
    }
}
