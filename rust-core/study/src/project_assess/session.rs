//! One request of an assessment: its settings, its files and its agenda.

use std::path::{Path, PathBuf};

use tsr_conductor::{Answer, ClassPathEntry, Command, Execution, Job, Role};
use tsr_suite::suite::{self, SuiteFile};

use super::Error;
use super::agenda::{Agenda, Task, Trial};
use super::options::Options;
use super::order::{self, Surroundings};

pub struct Session<'a, 'e> {
    pub execution: &'e Execution,
    pub surroundings: &'a Surroundings,
    pub job: &'a mut Job<'e>,
    pub options: Options,
    pub agenda: Agenda,
    pub answer: Answer,
}

impl Session<'_, '_> {
    /// Whether the last step's command succeeded.
    pub fn succeeded(&self, what: &'static str, log: &Path) -> Result<(), Error> {
        order::succeeded(&self.answer, what, log)
    }

    /// Whether its test run came to an end.
    pub fn completed(&self) -> Result<(), Error> {
        if self.answer.exit == 0 { Ok(()) } else { Err(tsr_conductor::Error::BrokenRun.into()) }
    }

    /// Orders a scan of the current suite's class path.
    pub fn scan(&mut self, then: Task) -> Result<(), Error> {
        self.with_job(|job| Ok(job.order_scan()?)).map(|()| self.agenda.then(then))
    }

    pub fn start(&mut self, command: Command, then: Task) {
        self.job.reply.command = Some(command);
        self.agenda.then(then);
    }

    /// Says something about the current suite.
    pub fn say(&mut self, text: impl AsRef<str>) {
        let whose = self.agenda.current.as_ref().map(|trial| format!("{}: ", trial.label()));
        self.job.reply.say(format!("{}{}", whose.unwrap_or_default(), text.as_ref()));
    }

    /// The scratch folder of a trial, or of the project's own tests.
    pub fn folder(&self, trial: Option<&Trial>) -> PathBuf {
        let work = self.job.layout.output.join(format!("assess{}", self.job.layout.suffix));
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
        let mut job = Job::of(&execution)?;
        job.reply = std::mem::take(&mut self.job.reply);
        let result = work(&mut job);
        self.job.reply = job.reply;
        result
    }
}
