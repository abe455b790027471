//! Where an execution's files are.

use std::path::{Component, Path, PathBuf};

use tsr_suite::suite::Shard;

use super::{Execution, Settings};

#[derive(Debug)]
pub struct Layout {
    /// `.tsr/`, or the module's part of `tsr.dir`.
    pub dir: PathBuf,
    /// `target/tsr/` or `build/tsr/`.
    pub output: PathBuf,
    /// The execution's own part of `output`.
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
        Layout {
            dir,
            scratch: output.join("runs").join(&name),
            output,
            suffix: if execution.is_default { String::new() } else { format!("-{name}") },
            failsafe: execution.failsafe,
        }
    }

    pub fn selection(&self) -> PathBuf {
        self.dir.join(format!("selection{}.json", self.suffix))
    }

    pub fn selector(&self) -> PathBuf {
        self.dir.join(if self.failsafe { "failsafe-excludes.txt" } else { "surefire-excludes.txt" })
    }

    pub fn cache(&self) -> PathBuf {
        self.dir.join("cache")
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
    pub fn recordings(&self) -> PathBuf {
        self.scratch.join("recordings")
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
