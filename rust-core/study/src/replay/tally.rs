//! A line for each replayed commit, and their sum.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tsr_base::files;
use tsr_base::words::{counted, duration, number, percent, shortened, some_of};
use tsr_conductor::{Answer, Costs, Step};

use super::Commit;
use super::commands::Commands;
use super::page::{self, Line, Times};
use super::results::Build;

const TITLE_LENGTH: usize = 50;

#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    /// Oldest first.
    lines: Vec<Line>,
    has_mishap: bool,
}

impl Tally {
    pub fn learned(&mut self, reply: &mut Step, commit: &Commit, answer: &Answer, log: &Path) {
        let time = duration(answer.millis);
        reply.say(format!("{}: learnt from it in {time}, which is not counted", name(commit)));
        if answer.exit != 0 {
            self.has_mishap = true;
            reply.warn(format!("that build failed; see {}", log.display()));
        }
    }

    /// Without a log, the commit doesn't have the project's folder.
    pub fn pass_over(&mut self, reply: &mut Step, commit: &Commit, log: Option<&Path>) {
        self.has_mishap |= log.is_some();
        let see = log.map(|log| format!("; see {}", log.display())).unwrap_or_default();
        reply.warn(format!("{}: does not build, and is passed over{see}", name(commit)));
        self.lines.push(Line::passed_over(name(commit), "It does not build."));
    }

    pub fn add(&mut self, reply: &mut Step, commit: &Commit, with_tsr: &Build, all: &Build) {
        // A test that ran both times and failed once is flaky, and was not missed.
        let missed: Vec<_> = all.failed.difference(&with_tsr.ran).map(|id| shortened(id)).collect();
        let line = format!(
            "{}: {} of {}, {} of {}",
            name(commit),
            number(with_tsr.tests),
            counted(all.tests, "test"),
            duration(with_tsr.millis),
            duration(all.millis)
        );
        match (missed.len(), all.failed.len()) {
            _ if with_tsr.broke() => {
                self.has_mishap = true;
                self.lines.push(Line::passed_over(name(commit), "Its build fails with tsr."));
                return reply
                    .warn(format!("{line}, but the build fails with tsr, and is passed over"));
            }
            (0, 0) => reply.say(line),
            (0, failed) => {
                reply.say(format!("{line}, and missed none of {}", counted(failed, "failure")))
            }
            (count, _) => reply.warn(format!(
                "{line}, and missed {}: {}",
                counted(count, "failure"),
                some_of(&missed)
            )),
        }
        self.has_mishap |= !missed.is_empty();
        let times = Times {
            millis: with_tsr.millis,
            full_millis: all.millis,
            tests: with_tsr.tests,
            all_tests: all.tests,
            missed: missed.len(),
            failed: all.failed.len(),
        };
        let alert = (!missed.is_empty()).then(|| format!("Missed: {}", some_of(&missed)));
        self.lines.push(Line { commit: name(commit), times: Some(times), alert });
    }

    /// Returns whether the logs are worth keeping.
    pub fn conclude(&self, reply: &mut Step, commands: &Commands) -> bool {
        let (mode, (commits, sum)) = (commands.mode, Times::sum(&self.lines));
        if commits == 0 {
            reply.failure = Some("tsr: no commit could be replayed; check that the project builds in a fresh clone, and has more than one commit".into());
        } else {
            reply.say(format!(
                "over {}, the {mode} mode took {:.0}% of the time, {} of {}, ran {} of {}, and missed {}",
                counted(commits, "commit"),
                percent(sum.millis, sum.full_millis),
                duration(sum.millis),
                duration(sum.full_millis),
                number(sum.tests),
                counted(sum.all_tests, "test"),
                if sum.missed == 0 { "no failure".into() } else { counted(sum.missed, "failure") },
            ));
            let page = page::of(mode, &self.lines, &Costs::beneath(&commands.tsr_dir()));
            match files::write(&commands.page(), tsr_pages::render(&page)) {
                Ok(()) => reply
                    .say(format!("each commit, and what cost most: {}", commands.page().display())),
                Err(problem) => reply.warn(format!("there is no page: {problem}")),
            }
        }
        if self.has_mishap {
            reply.say(format!("the builds' logs stay in {}", commands.logs().display()));
        }
        self.has_mishap
    }
}

fn name(commit: &Commit) -> String {
    let title: String = commit.title.chars().take(TITLE_LENGTH).collect();
    let cut = if title.len() < commit.title.len() { "…" } else { "" };
    format!("{} {}{cut}", commit.id, shortened(&title))
}
