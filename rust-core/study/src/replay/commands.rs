//! The command of each stage of a replay.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use tsr_base::files::{self, FileError};
use tsr_conductor::settings::Mode;
use tsr_conductor::{Command, Execution, Job, Tool};

use super::judge::Turn;
use super::{Error, Replay, Stage, commit_count, history};

const INIT_SCRIPT: &str = include_str!("init.gradle");
/// The user's own values of these would reach their ledger, or spoil the comparison.
const OVERRIDDEN: [&str; 8] =
    ["commits", "dir", "mode", "readOnly", "reportSkipped", "shadow", "shard", "skip"];

/// How to start another build like the one that replays.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launcher {
    /// The program, with the user's options but for tsr's own.
    command: Vec<String>,
    /// The plugin's jars, as a class path.
    plugin: String,
}

pub struct Commands<'a> {
    execution: &'a Execution,
    launcher: &'a Launcher,
    pub mode: Mode,
    work: &'a Path,
    /// It goes when the replay ends.
    scratch: PathBuf,
}

impl<'a> Commands<'a> {
    pub fn new(
        job: &Job<'a>,
        launcher: &'a Launcher,
        mode: Mode,
        work: &'a Path,
    ) -> Result<Self, Error> {
        commit_count(job.execution)?;
        let scratch = job.layout.scratch.clone();
        let commands = Commands { execution: job.execution, launcher, mode, work, scratch };
        std::fs::create_dir_all(commands.logs()).map_err(FileError::writing(work))?;
        Ok(commands)
    }

    pub fn logs(&self) -> PathBuf {
        self.work.join("logs")
    }

    /// Beside the work folder, which goes.
    pub fn page(&self) -> PathBuf {
        self.work.with_added_extension("html")
    }

    pub fn tsr_dir(&self) -> PathBuf {
        self.scratch.join("tsr")
    }

    /// The same as it was before the commit under way.
    pub fn spare_tsr_dir(&self) -> PathBuf {
        self.scratch.join("tsr-before")
    }

    /// Where the list of the compiled commit's files is kept.
    pub fn tree(&self) -> PathBuf {
        self.scratch.join("tree.json")
    }

    pub fn log(&self, replay: &Replay) -> PathBuf {
        let name = |what| format!("{}-{what}.log", replay.commit().id);
        self.logs().join(match replay.stage {
            Stage::Compile => name("compiling"),
            Stage::Learn | Stage::Build(Turn::WithTsr) => name("with-tsr"),
            Stage::Build(Turn::Full) => name("without-tsr"),
            Stage::Build(Turn::FullAgain) => name("without-tsr-again"),
            Stage::Build(Turn::WithTsrAgain) => name("with-tsr-again"),
            _ => "git.log".into(),
        })
    }

    /// The project's folder in the clone.
    pub fn project(&self, replay: &Replay) -> PathBuf {
        self.clone_folder().join(&replay.inside)
    }

    pub fn of(&self, replay: &Replay) -> Result<Command, Error> {
        let git =
            |arguments: &[&str]| ["git"].iter().chain(arguments).map(|it| it.to_string()).collect();
        let (checkout, clone) = (self.execution.root_dir.clone(), self.clone_folder());
        let is_maven = self.execution.tool == Tool::Maven;
        let (arguments, folder) = match replay.stage {
            Stage::Locate => (git(&["rev-parse", "--show-toplevel", "--show-prefix"]), checkout),
            Stage::List => {
                let log = history::log(commit_count(self.execution)?);
                (git(&Vec::from_iter(log.iter().map(String::as_str))), checkout)
            }
            // It borrows the objects, and so has the commits of a detached head too.
            Stage::Clone => {
                let (from, to) = (replay.repository.to_string_lossy(), clone.to_string_lossy());
                (
                    git(&["clone", "--quiet", "--shared", "--no-checkout", "--", &from, &to]),
                    checkout,
                )
            }
            Stage::CheckOut => {
                (git(&["checkout", "--quiet", "--force", "--detach", &replay.commit().id]), clone)
            }
            Stage::Clean => (git(&["clean", "--quiet", "--force", "-dx"]), clone),
            Stage::Compile => (
                self.build(if is_maven { "test-compile" } else { "testClasses" }, false)?,
                self.project(replay),
            ),
            Stage::Learn if self.mode == Mode::Trim => {
                let goal =
                    concat!("dev.tsr:tsr-maven-plugin:", env!("CARGO_PKG_VERSION"), ":reduce");
                (self.build(if is_maven { goal } else { "tsrReduce" }, true)?, self.project(replay))
            }
            Stage::Build(Turn::Full | Turn::FullAgain) => {
                (self.build("test", false)?, self.project(replay))
            }
            Stage::Learn | Stage::Build(_) => (self.build("test", true)?, self.project(replay)),
        };
        let environment = [("TSR_SHARD".into(), String::new())].into();
        Ok(Command {
            arguments,
            folder,
            environment,
            log: self.log(replay),
            seconds: None,
            shows_progress: false,
        })
    }

    pub fn clone_folder(&self) -> PathBuf {
        self.scratch.join("clone")
    }

    fn build(&self, goal: &str, with_tsr: bool) -> Result<Vec<String>, Error> {
        let Execution { tool, command_line, .. } = self.execution;
        let mut arguments = self.launcher.command.clone();
        // Each build goes on as far as it can after a failure, and still ends with its real status.
        let always: &[&str] = match tool {
            Tool::Maven => &["--batch-mode", "--fail-at-end"],
            Tool::Gradle => &["--console=plain", "--no-daemon", "--no-build-cache", "--continue"],
        };
        arguments.extend(always.iter().chain([&goal]).map(|it| it.to_string()));
        arguments.push(tool.flag(&format!("skip={}", !with_tsr)));
        if !with_tsr {
            return Ok(arguments);
        }
        let is_own = |name: &str| !OVERRIDDEN.iter().any(|it| it.eq_ignore_ascii_case(name));
        let typed = command_line.iter().filter_map(|(name, value)| {
            name.strip_prefix("tsr.")
                .filter(|name| is_own(name))
                .map(|name| format!("{name}={value}"))
        });
        let fixed = [format!("mode={}", self.mode), format!("dir={}", self.tsr_dir().display())];
        let off = ["readOnly", "reportSkipped", "shadow"].map(|name| format!("{name}=false"));
        arguments.extend(typed.chain(fixed).chain(off).map(|setting| tool.flag(&setting)));
        if *tool == Tool::Maven {
            arguments.push(format!("-Dmaven.ext.class.path={}", self.launcher.plugin));
        } else {
            let script = self.scratch.join("init.gradle");
            files::write(&script, INIT_SCRIPT)?;
            arguments.push(format!("--init-script={}", script.display()));
            arguments.push(format!("-Ddev.tsr.plugin={}", self.launcher.plugin));
        }
        Ok(arguments)
    }
}
