//! One request of an assessment: its settings, its files and its agenda.

use std::path::PathBuf;

use tsr_build::{ClassPathEntry, Execution, Job, Layout, Role};
use tsr_suite::files;
use tsr_suite::suite::{self, SuiteFile};

use super::Error;
use super::agenda::{Agenda, Task, Trial};
use super::options::Options;
use super::order::{Answer, Command, Order, Reply, Surroundings};

pub struct Session<'a> {
    pub execution: &'a Execution,
    pub surroundings: &'a Surroundings,
    pub job: Job<'a>,
    pub options: Options,
    pub agenda: Agenda,
    pub answer: Answer,
    pub order: Order,
    scanned: bool,
}

impl<'a> Session<'a> {
    pub fn open(
        execution: &'a Execution,
        surroundings: &'a Surroundings,
        answer: Option<&Answer>,
        scanned: bool,
    ) -> Result<Session<'a>, Error> {
        let job = Job::new(execution, scanned)?;
        let options = Options::of(execution)?;
        let agenda = if answer.is_some() {
            files::read_json(&agenda_path(&job.layout))?
        } else {
            files::remove(&work(&job.layout))?;
            Agenda::new()
        };
        let (answer, order) = (answer.cloned().unwrap_or_default(), Order::default());
        Ok(Session { execution, surroundings, job, options, agenda, answer, order, scanned })
    }

    /// After a scan the same request comes again, so the agenda then stays as it was.
    pub fn close(self) -> Result<Reply, Error> {
        if self.job.reply.scan.is_none() {
            files::write_json(&agenda_path(&self.job.layout), &self.agenda)?;
        }
        let goes_on = !self.agenda.is_done() || self.order.failure.is_some();
        Ok(Reply::new(self.job.reply, goes_on.then_some(self.order)))
    }

    pub fn start(&mut self, command: Command, then: Task) {
        self.order.command = Some(command);
        self.agenda.then(then);
    }

    /// Says something about the current suite.
    pub fn say(&mut self, text: impl AsRef<str>) {
        let whose = self.agenda.current.as_ref().map(|trial| format!("{}: ", trial.label()));
        self.job.reply.say(format!("{}{}", whose.unwrap_or_default(), text.as_ref()));
    }

    /// The scratch folder of a trial, or of the project's own tests.
    pub fn folder(&self, trial: Option<&Trial>) -> PathBuf {
        let work = work(&self.job.layout);
        trial.map_or(work.clone(), |trial| work.join("tools").join(trial.folder_name()))
    }

    pub fn here(&self, name: &str) -> PathBuf {
        self.folder(self.agenda.current.as_ref()).join(name)
    }

    pub fn suite_path(&self, trial: Option<&Trial>) -> PathBuf {
        trial.map_or(self.job.layout.suite(), |_| self.folder(trial).join("suite.json"))
    }

    pub fn suite(&self, trial: Option<&Trial>) -> Result<SuiteFile, Error> {
        Ok(suite::read(&self.suite_path(trial))?)
    }

    /// The execution, with a trial's tests in place of the project's.
    pub fn execution_of(&self, trial: Option<&Trial>) -> Execution {
        let mut execution = self.execution.clone();
        if trial.is_some() {
            let path = self.folder(trial).join("classes");
            execution.class_path.retain(|entry| entry.role != Role::Test || entry.path.is_file());
            execution
                .class_path
                .insert(0, ClassPathEntry { path, role: Role::Test, id: None, version: None });
            execution.test_source_dirs = vec![self.folder(trial).join("sources")];
        }
        execution
    }

    /// Does `work` as a job on the current suite's execution.
    pub fn with_job<T>(
        &mut self,
        work: impl FnOnce(&mut Job) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let execution = self.execution_of(self.agenda.current.as_ref());
        let mut job = Job::new(&execution, self.scanned)?;
        job.reply = std::mem::take(&mut self.job.reply);
        let result = work(&mut job);
        self.job.reply = job.reply;
        result
    }
}

fn work(layout: &Layout) -> PathBuf {
    layout.output.join(format!("assess{}", layout.suffix))
}

fn agenda_path(layout: &Layout) -> PathBuf {
    work(layout).join("agenda.json")
}
