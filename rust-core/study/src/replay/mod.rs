//! The `replay` goal: builds the last commits with and without tsr, in a clone of its own, and
//! judges whether tsr changed how they end.

mod commands;
mod coverage;
mod history;
mod judge;
mod results;
mod tally;
mod tree;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsr_base::files::{self, FileError};
use tsr_base::folders::copy_folder;
use tsr_base::words::{counted, shortened};
use tsr_conductor::settings::Mode;
use tsr_conductor::{Answer, Execution, Job, Settings, Step, converse};

use commands::Commands;
pub use commands::Launcher;
use history::Commit;
use judge::{Judge, Next, Turn};
use results::Build;
use tally::Tally;
use tree::Tree;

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
    Build(Turn),
}

#[derive(Serialize, Deserialize)]
struct Replay {
    stage: Stage,
    repository: PathBuf,
    /// The project's folder in the repository.
    inside: PathBuf,
    /// Those that are left, newest first. The last is under way.
    commits: Vec<Commit>,
    judge: Judge,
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
            has_logs_to_read = replay.tally.conclude(job, &commands);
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
        let (repository, inside, commits, judge, tally) = Default::default();
        Replay { stage: Stage::Locate, repository, inside, commits, judge, tally }
    }

    /// Takes the end of the stage's command, and moves on.
    fn take(&mut self, job: &mut Job, answer: &Answer, commands: &Commands) -> Result<(), Error> {
        let log = commands.log(self);
        let is_git = !matches!(self.stage, Stage::Compile | Stage::Learn | Stage::Build(_));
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
                let (text, most) = (files::read_lossy(&log), commit_count(job.execution)?);
                self.commits =
                    history::chosen(&text, &self.inside.to_string_lossy(), most, commands.mode);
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
            Stage::Compile if self.commit().counts => {
                files::write_json(&commands.tree(), &Tree::of(&commands.clone_folder()))?;
                files::remove(&commands.spare_tsr_dir())?;
                copy_folder(&commands.tsr_dir(), &commands.spare_tsr_dir(), |_| true)?;
                Stage::Build(Turn::WithTsr)
            }
            Stage::Compile => Stage::Learn,
            Stage::Learn => {
                let name = self.finish_commit();
                self.tally.learned(&mut job.reply, name, answer, &log);
                Stage::CheckOut
            }
            Stage::Build(turn) => self.built(turn, job, answer, commands)?,
        };
        Ok(())
    }

    fn built(
        &mut self,
        turn: Turn,
        job: &mut Job,
        answer: &Answer,
        commands: &Commands,
    ) -> Result<Stage, Error> {
        let tree: Tree = files::read_json(&commands.tree())?;
        let next = self.judge.take(Build::read(&tree, answer));
        // A repeat must not profit from what the first build learnt, nor teach the next commit.
        if turn == Turn::WithTsrAgain || matches!(next, Next::Build(Turn::WithTsrAgain)) {
            swap(&commands.tsr_dir(), &commands.spare_tsr_dir())?;
        }
        Ok(match next {
            Next::Build(turn) => tree.restore().map(|()| Stage::Build(turn))?,
            Next::Broken => self.pass_over(job, Some(&commands.log(self))),
            Next::Judged(judged) => {
                let name = self.finish_commit();
                self.tally.add(&mut job.reply, name, judged);
                Stage::CheckOut
            }
        })
    }

    fn commit(&self) -> &Commit {
        self.commits.last().expect("one is under way")
    }

    /// Returns its name.
    fn finish_commit(&mut self) -> String {
        self.commits.pop().expect("one is under way").name()
    }

    fn pass_over(&mut self, job: &mut Job, log: Option<&Path>) -> Stage {
        let was_to_learn = !self.commit().counts;
        let name = self.finish_commit();
        // The next would otherwise be charged for a first run. A last one is still worth checking.
        if was_to_learn && let [_, .., next] = &mut self.commits[..] {
            next.counts = false;
        }
        self.tally.pass_over(&mut job.reply, name, log);
        Stage::CheckOut
    }
}

fn swap(a: &Path, b: &Path) -> Result<(), FileError> {
    let aside = a.with_added_extension("aside");
    std::fs::create_dir_all(a).map_err(FileError::writing(a))?;
    [(a, &*aside), (b, a), (&*aside, b)]
        .into_iter()
        .try_for_each(|(from, to)| std::fs::rename(from, to).map_err(FileError::writing(to)))
}
