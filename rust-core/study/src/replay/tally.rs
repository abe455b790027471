//! A line for each replayed commit, their sum and the verdict.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tsr_base::files;
use tsr_base::words::duration;
use tsr_conductor::{Answer, Job, Step, costs_beneath};
use tsr_pages::replay::{self, Commit, Judged, Status, Sum, Verdict};

use super::commands::Commands;

#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    /// Oldest first.
    commits: Vec<Commit>,
    has_logs_to_read: bool,
}

impl Tally {
    pub fn learned(&mut self, reply: &mut Step, name: String, answer: &Answer, log: &Path) {
        let time = duration(answer.millis);
        reply.say(format!("{name}: learnt from it in {time}, which is not counted"));
        if answer.exit != 0 {
            self.has_logs_to_read = true;
            reply.warn(format!("that build failed; see {}", log.display()));
        }
    }

    /// Without a log, the commit doesn't have the project's folder.
    pub fn pass_over(&mut self, reply: &mut Step, name: String, log: Option<&Path>) {
        self.has_logs_to_read |= log.is_some();
        let see = log.map(|log| format!("; see {}", log.display())).unwrap_or_default();
        reply.warn(format!("{name}: does not build, and is passed over{see}"));
        self.commits.push(Commit { name, judged: None });
    }

    pub fn add(&mut self, reply: &mut Step, name: String, judged: Judged) {
        let differences = judged.differences();
        let clauses = [&[judged.extent()][..], &differences, &judged.remarks()].concat();
        let line = format!("{name}: {}", clauses.join("; "));
        if differences.is_empty() {
            reply.say(line)
        } else {
            reply.warn(line)
        }
        self.has_logs_to_read |= !differences.is_empty() || judged.status != Status::BothPass;
        self.commits.push(Commit { name, judged: Some(judged) });
    }

    /// Returns whether the logs are worth keeping.
    pub fn conclude(&self, job: &mut Job, commands: &Commands) -> bool {
        let (mode, sum, reply) =
            (commands.mode.to_string(), Sum::of(&self.commits), &mut job.reply);
        if self.has_logs_to_read {
            reply.say(format!("the builds' logs stay in {}", commands.logs().display()));
        }
        if sum.commits == 0 {
            reply.failure = Some("tsr: no commit could be replayed; check that the project builds in a fresh clone, and has more than one commit that edits its sources or its build".into());
            return self.has_logs_to_read;
        }
        let costs = costs_beneath(&commands.tsr_dir());
        let page = replay::page(job.execution.project(), &mode, &self.commits, &costs);
        reply.say(sum.extent(&mode));
        reply.say(sum.comparison());
        match files::write(&commands.page(), page) {
            Ok(()) => {
                reply.say(format!("each commit, and what cost most: {}", commands.page().display()))
            }
            Err(problem) => reply.warn(format!("there is no page: {problem}")),
        }
        let Verdict { headline, next_step, is_broken } = Verdict::of(&mode, &sum);
        let verdict = format!("verdict: {headline}. {next_step}");
        if is_broken {
            reply.failure = Some(format!("tsr: {verdict}"))
        } else {
            reply.say(verdict)
        }
        self.has_logs_to_read
    }
}
