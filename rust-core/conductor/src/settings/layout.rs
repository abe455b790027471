//! Where an execution's files are.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use tsr_base::files::{self, FileError};
use tsr_suite::selection::GENERATED;
use tsr_suite::suite::Shard;

use crate::{Execution, Settings};

const BUILD_PREFIX: &str = "build-";
/// A scratch folder of this age is that of a build which was killed.
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Debug)]
pub struct Layout {
    /// `.tsr/`, or the module's part of `tsr.dir`.
    pub dir: PathBuf,
    /// `target/tsr/` or `build/tsr/`.
    pub output: PathBuf,
    /// The `output` of the build's outermost module.
    pub whole_build: PathBuf,
    /// The execution's own part of `output`.
    pub(crate) runs: PathBuf,
    /// This build's own part of that, since two may run in one checkout.
    pub scratch: PathBuf,
    /// What tells the execution's files from those of others: empty for the default one.
    pub suffix: String,
    failsafe: bool,
}

impl Layout {
    pub fn of(execution: &Execution, settings: &Settings) -> Layout {
        let dir = match &settings.dir {
            None => execution.module_dir.join(".tsr"),
            Some(shared) => execution.root_dir.join(shared).join(module_folder(execution)),
        };
        let name = file_name(&execution.name);
        let output = execution.build_dir.join("tsr");
        let runs = output.join("runs").join(&name);
        Layout {
            dir,
            scratch: match execution.build_id.as_str() {
                "" => runs.clone(),
                id => runs.join(format!("{BUILD_PREFIX}{}", file_name(id))),
            },
            runs,
            whole_build: match output.strip_prefix(&execution.module_dir) {
                Ok(inside) => execution.root_dir.join(inside),
                Err(_) => execution.root_dir.join(execution.tool.build_folder()).join("tsr"),
            },
            output,
            suffix: if execution.is_default { String::new() } else { format!("-{name}") },
            failsafe: execution.failsafe,
        }
    }

    pub fn selection(&self) -> PathBuf {
        self.dir.join(format!("selection{}.json", self.suffix))
    }

    /// The records of the dropped tests.
    pub(crate) fn records(&self) -> PathBuf {
        self.dir.join(format!("records{}.bin", self.suffix))
    }

    pub(crate) fn ledger(&self) -> PathBuf {
        self.cache().join(format!("ledger{}", self.suffix))
    }

    pub(crate) fn digests(&self) -> PathBuf {
        self.cache().join(format!("classes{}.bin", self.suffix))
    }

    pub fn selector(&self) -> PathBuf {
        self.dir.join(if self.failsafe { "failsafe-excludes.txt" } else { "surefire-excludes.txt" })
    }

    pub fn cache(&self) -> PathBuf {
        self.dir.join("cache")
    }

    /// Makes the cache, which keeps itself out of git.
    pub(crate) fn create_cache(&self) -> Result<(), FileError> {
        let path = self.cache().join(".gitignore");
        if path.exists() { Ok(()) } else { files::write(&path, format!("# {GENERATED}.\n*\n")) }
    }

    pub fn suite(&self) -> PathBuf {
        self.cache().join(format!("suite{}.json.gz", self.suffix))
    }

    pub fn shard(&self, shard: Shard) -> PathBuf {
        self.cache()
            .join(format!("suite{}.shard-{}-of-{}.json.gz", self.suffix, shard.index, shard.count))
    }

    /// The shards' recordings that are at hand.
    pub fn shards(&self) -> Vec<PathBuf> {
        let prefix = format!("suite{}.shard-", self.suffix);
        let files = self.cache().read_dir().into_iter().flatten().flatten();
        let mut shards: Vec<_> = files
            .filter(|file| {
                file.file_name()
                    .to_str()
                    .is_some_and(|name| name.starts_with(&prefix) && name.ends_with(".json.gz"))
            })
            .map(|file| file.path())
            .collect();
        shards.sort();
        shards
    }

    pub fn report(&self) -> PathBuf {
        self.output.join(format!("report{}.html", self.suffix))
    }

    /// Where the test JVMs of the current run write.
    pub fn traces(&self) -> PathBuf {
        self.scratch.join("traces")
    }

    /// For the files that a run made, if a wider one takes its place. It outlasts the build.
    pub fn set_aside(&self, run: u32) -> PathBuf {
        let build = self.scratch.file_name().unwrap_or_default();
        self.runs.join("set-aside").join(build).join(run.to_string())
    }

    /// It exists while a traced run is under way.
    pub(crate) fn learning(&self) -> PathBuf {
        self.scratch.join("learning.json")
    }

    /// What the run that is under way leaves out.
    pub(crate) fn skips(&self) -> PathBuf {
        self.scratch.join("skips.json")
    }

    /// What stays only costs space, here and below.
    pub(crate) fn clear_own_scratch(&self) {
        if self.scratch != self.runs {
            let _ = std::fs::remove_dir_all(&self.scratch);
        }
    }

    pub(crate) fn sweep_scratch(&self) {
        for build in self.runs.read_dir().into_iter().flatten().flatten() {
            let age =
                build.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
            if build.file_name().to_string_lossy().starts_with(BUILD_PREFIX)
                && age > Some(ABANDONED)
            {
                let _ = std::fs::remove_dir_all(build.path());
            }
        }
    }
}

fn module_folder(execution: &Execution) -> PathBuf {
    match execution.module_dir.strip_prefix(&execution.root_dir) {
        Ok(inside) if !inside.components().any(|part| part == Component::ParentDir) => {
            inside.into()
        }
        _ => Path::new("_").join(file_name(&execution.module)),
    }
}

fn file_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_")
}
