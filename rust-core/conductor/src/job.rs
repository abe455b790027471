//! One request about one execution: its settings, its files and its reply.

use std::path::{Path, PathBuf};

use tsr_base::files;

use crate::fates::Item;
use crate::protocol::agent_options::Tracing;
use crate::protocol::step::{Outcome, Run, ScanOrder, Step};
use crate::protocol::task::Task;
use crate::settings::filters;
use crate::{AgentOptions, Error, Execution, Layout, Scan, Settings};

pub struct Job<'a> {
    pub execution: &'a Execution,
    pub settings: Settings,
    pub layout: Layout,
    pub reply: Step,
    pub(crate) next: Option<Task>,
    /// Whether it only finds out what an ordinary build would do.
    pub(crate) previews: bool,
    /// What an ordinary build does with each test that it knows of.
    pub(crate) tests: Vec<Item>,
}

impl<'a> Job<'a> {
    pub fn of(execution: &'a Execution) -> Result<Job<'a>, Error> {
        let settings = Settings::of(execution)?;
        let layout = Layout::of(execution, &settings);
        let (reply, tests) = Default::default();
        Ok(Job { execution, layout, settings, reply, next: None, previews: false, tests })
    }

    /// Asks the bridge what the probes of today's classes cover.
    pub fn order_scan(&mut self) -> Result<(), Error> {
        let scratch = &self.layout.scratch;
        std::fs::create_dir_all(scratch).map_err(files::FileError::writing(scratch))?;
        let entries = self.execution.own_entries().map(|entry| entry.path.clone()).collect();
        self.reply.scan = Some(ScanOrder { entries, out: self.scan_path() });
        Ok(())
    }

    /// A scan that an earlier step of the same goal ordered.
    pub fn scanned(&self) -> Result<Scan, Error> {
        Ok(Scan::read(&self.scan_path(), self.execution)?)
    }

    /// Options for a run that tells only outcomes and times.
    pub fn timing(&self) -> AgentOptions {
        let trace = Tracing { folder: self.layout.traces(), ..Tracing::default() };
        AgentOptions { trace: Some(trace), ..AgentOptions::default() }
    }

    /// Options for a run that also tells which test hit which probe of the `covered` classes.
    pub fn recording(&self, covered: Vec<String>) -> AgentOptions {
        AgentOptions {
            serial: true,
            jacoco: Some(self.layout.scratch.join("jacoco.jar")),
            trace: Some(Tracing { folder: self.layout.traces(), covered, ..Tracing::default() }),
            ..AgentOptions::default()
        }
    }

    /// Asks the plugin for a test run.
    pub fn run(&mut self, options: AgentOptions) -> Result<&mut Run, Error> {
        let options = AgentOptions { plan: self.settings.plan.classes.clone(), ..options };
        if let Some(trace) = &options.trace {
            files::remove(&trace.folder)?;
        }
        let path = self.layout.scratch.join("agent.json");
        files::write_json(&path, &options)?;
        let excludes_file = filters::without_selector(self.execution, &self.layout.scratch)?;
        Ok(self.reply.run.insert(Run {
            options: path,
            tools: self.layout.runs.clone(),
            observed: options.trace.is_some(),
            partial: options.leaves_tests_out() || options.shard.is_some(),
            jacoco: options.jacoco,
            gate_advice: None,
            may_repeat: false,
            excludes_file,
            excluded_classes: Vec::new(),
            exclude_pattern: None,
        }))
    }

    pub(crate) fn run_for(&mut self, task: Task, options: AgentOptions) -> Result<(), Error> {
        self.run(options)?;
        self.next = Some(task);
        Ok(())
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let Execution { module, name, failsafe, .. } = self.execution;
        Outcome {
            module: module.clone(),
            execution: name.clone(),
            failsafe: *failsafe,
            ..Outcome::default()
        }
    }

    /// Says so if tests run here that tsr is not asked to trim.
    pub(crate) fn mention_left_alone(&mut self) {
        let Execution { module, name, tool, .. } = self.execution;
        if self.execution.finds_tests() {
            let flag = tool.flag(&format!("executions={name}"));
            self.reply.say(format!(
                "all tests of `{name}` in {module} run, since tsr selects only among a module's usual tests. To select among these too: {flag}"
            ));
        }
    }

    pub fn refuse_own_jvm(&self) -> Result<(), Error> {
        let module = self.execution.label();
        if self.execution.in_process { Err(Error::NotForked { module }) } else { Ok(()) }
    }

    pub fn command(&self, goal: &str) -> String {
        self.execution.tool.command(goal)
    }

    /// A path as short as the user can still follow it.
    pub fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.execution.root_dir).unwrap_or(path).display().to_string()
    }

    /// A text with each of its paths as [`Self::shown`] gives it.
    pub fn without_root(&self, text: &str) -> String {
        let root = self.execution.root_dir.display();
        text.replace(&format!("{root}{}", std::path::MAIN_SEPARATOR), "")
    }

    fn scan_path(&self) -> PathBuf {
        self.layout.scratch.join("probes.json")
    }
}
