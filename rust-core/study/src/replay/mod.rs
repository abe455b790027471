//! The `replay` goal: builds the last commits with and without tsr, in a clone of its own.

mod commands;
mod page;
mod results;
mod tally;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsr_base::files::{self, FileError};
use tsr_base::words::{counted, shortened};
use tsr_conductor::settings::Mode;
use tsr_conductor::{Answer, Execution, Job, Settings, Step, converse};

use commands::Commands;
pub use commands::Launcher;
use results::Build;
use tally::Tally;

const DEFAULT_COMMITS: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Build(#[from] tsr_conductor::Error),
    #[error(transparent)]
    Setting(#[from] tsr_conductor::SettingError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("tsr.mode is {0}, which has nothing to save; replay affected, quick or trim")]
    SavesNothing(Mode),
    #[error("{program} could not be started ({cause}); check that it is installed and on the PATH")]
    NotStarted { program: &'static str, cause: String },
    #[error("replay needs the project's git history, and git says: {0}")]
    Git(String),
}

/// What the command under way is for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Locate,
    List,
    Clone,
    CheckOut,
    Clean,
    Compile,
    /// The commit before those that count only fills the ledger.
    Learn,
    WithTsr,
    WithoutTsr,
}

#[derive(Serialize, Deserialize)]
struct Commit {
    id: String,
    title: String,
    counts: bool,
}

#[derive(Serialize, Deserialize)]
struct Replay {
    stage: Stage,
    repository: PathBuf,
    /// The project's folder in the repository.
    inside: PathBuf,
    /// Those that are left, newest first. The last is under way.
    commits: Vec<Commit>,
    with_tsr: Build,
    tally: Tally,
}

pub fn step(
    execution: &Execution,
    launcher: &Launcher,
    answer: Option<&Answer>,
) -> Result<Step, Error> {
    // Nothing is written in the checkout, not even in its build folder.
    let work = std::env::temp_dir().join(format!("tsr-replay-{}", execution.build_id));
    let execution = Execution { build_dir: work.clone(), ..execution.clone() };
    let mut has_logs_to_read = false;
    let step = converse(&execution, answer, |job, left: Option<(Replay, &Answer)>| {
        let commands = Commands::new(job, launcher, mode(job)?, &work)?;
        let replay = match left {
            None => Replay::new(),
            Some((mut replay, answer)) => {
                replay.take(job, answer, &commands)?;
                replay
            }
        };
        if replay.stage == Stage::CheckOut && replay.commits.is_empty() {
            has_logs_to_read = replay.tally.conclude(&mut job.reply, &commands);
            return Ok(None);
        }
        job.reply.command = Some(commands.of(&replay)?);
        Ok(Some(replay))
    });
    if !step.as_ref().is_ok_and(|step| step.goes_on || has_logs_to_read) {
        files::remove(&work)?;
    }
    step
}

fn mode(job: &Job) -> Result<Mode, Error> {
    match Settings::parse(job.execution, "mode")?.unwrap_or(Mode::Affected) {
        mode @ (Mode::Affected | Mode::Quick | Mode::Trim) => Ok(mode),
        mode => Err(Error::SavesNothing(mode)),
    }
}

fn commit_count(execution: &Execution) -> Result<usize, Error> {
    let count: Option<std::num::NonZeroU16> = Settings::parse(execution, "commits")?;
    Ok(count.map_or(DEFAULT_COMMITS, |count| count.get().into()))
}

impl Replay {
    fn new() -> Replay {
        let (repository, inside, commits, with_tsr, tally) = Default::default();
        Replay { stage: Stage::Locate, repository, inside, commits, with_tsr, tally }
    }

    /// Takes the end of the stage's command, and moves on.
    fn take(&mut self, job: &mut Job, answer: &Answer, commands: &Commands) -> Result<(), Error> {
        let log = commands.log(self);
        let is_git = !matches!(
            self.stage,
            Stage::Compile | Stage::Learn | Stage::WithTsr | Stage::WithoutTsr
        );
        if let Some(cause) = answer.not_started.clone() {
            let program = if is_git { "git" } else { job.execution.tool.program() };
            return Err(Error::NotStarted { program, cause });
        }
        if is_git && answer.exit != 0 {
            return Err(Error::Git(shortened(files::read_lossy(&log).trim())));
        }
        let project = commands.project(self);
        self.stage = match self.stage {
            Stage::Locate => {
                let text = files::read_lossy(&log);
                let mut lines = text.lines().map(PathBuf::from);
                (self.repository, self.inside) =
                    (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
                Stage::List
            }
            Stage::List => {
                self.commits =
                    listed(&files::read_lossy(&log), commit_count(job.execution)?, commands.mode);
                let count = counted(self.commits.iter().filter(|it| it.counts).count(), "commit");
                job.reply.say(format!(
                    "replaying {count} in the {} mode, and without tsr",
                    commands.mode
                ));
                Stage::Clone
            }
            Stage::Clone => Stage::CheckOut,
            Stage::CheckOut => Stage::Clean,
            Stage::Clean if !project.is_dir() => self.pass_over(job, None),
            Stage::Clean => Stage::Compile,
            Stage::Compile if answer.exit != 0 => self.pass_over(job, Some(&log)),
            Stage::Compile if self.commit().counts => Stage::WithTsr,
            Stage::Compile => Stage::Learn,
            Stage::Learn => {
                self.tally.learned(
                    &mut job.reply,
                    &self.commits.pop().expect("one is under way"),
                    answer,
                    &log,
                );
                Stage::CheckOut
            }
            Stage::WithTsr => {
                self.with_tsr = Build::take(&project, answer)?;
                Stage::WithoutTsr
            }
            Stage::WithoutTsr => match Build::take(&project, answer)? {
                all if all.broke() => self.pass_over(job, Some(&log)),
                all => {
                    let commit = self.commits.pop().expect("one is under way");
                    self.tally.add(&mut job.reply, &commit, &self.with_tsr, &all);
                    Stage::CheckOut
                }
            },
        };
        Ok(())
    }

    fn commit(&self) -> &Commit {
        self.commits.last().expect("one is under way")
    }

    fn pass_over(&mut self, job: &mut Job, log: Option<&Path>) -> Stage {
        self.tally.pass_over(&mut job.reply, &self.commits.pop().expect("one is under way"), log);
        Stage::CheckOut
    }
}

/// `text` has a line for each commit, and one more than `count` if the history is long enough.
fn listed(text: &str, count: usize, mode: Mode) -> Vec<Commit> {
    let lines: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("commit ")).collect();
    // Trimming saves nothing until some commit is reduced.
    let count = if mode == Mode::Trim { count.min(lines.len().saturating_sub(1)) } else { count };
    let commit = |(at, line): (usize, &str)| {
        let (id, title) = line.split_once(' ').unwrap_or((line, ""));
        Commit { id: id.into(), title: title.into(), counts: at < count }
    };
    lines.into_iter().enumerate().map(commit).collect()
}
