//! One request about one execution: its settings, its files and its reply.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsr_suite::files;
use tsr_suite::suite::Shard;

use super::reply::{Outcome, Reply, Run, ScanOrder};
use super::trim::Trim;
use super::verify::Round;
use super::{Error, Execution, Layout, Scan, Settings, filters};

pub struct Job<'a> {
    pub execution: &'a Execution,
    pub settings: Settings,
    pub layout: Layout,
    pub reply: Reply,
    scanned: bool,
}

/// What the test run that is under way is for.
#[derive(Serialize, Deserialize)]
pub(crate) enum Stage {
    Record { then_choose: bool },
    Shadow { trim: Trim },
    Verify(Round),
}

/// The agent's options file.
#[derive(Default, Serialize)]
pub struct AgentOptions {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drop: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jacoco: Option<PathBuf>,
}

impl<'a> Job<'a> {
    /// `scanned` says that the bridge has made the scan that this request asked for.
    pub fn new(execution: &'a Execution, scanned: bool) -> Result<Job<'a>, Error> {
        let settings = Settings::of(execution)?;
        Ok(Job {
            execution,
            layout: Layout::of(execution, &settings),
            settings,
            reply: Reply::default(),
            scanned,
        })
    }

    /// Today's classes and resources. `None` means that the reply now asks for them, and that the
    /// request will come again: so change nothing before this.
    pub fn scan(&mut self, probes: bool) -> Result<Option<Scan>, Error> {
        let out = self.scan_path(probes);
        if self.scanned {
            return Ok(Some(Scan::read(&out, self.execution)?));
        }
        std::fs::create_dir_all(&self.layout.scratch)
            .map_err(files::FileError::writing(&self.layout.scratch))?;
        let entries = self.execution.own_entries().map(|entry| entry.path.clone()).collect();
        self.reply.scan = Some(ScanOrder { entries, probes, out });
        Ok(None)
    }

    /// A scan that an earlier request of the same goal asked for.
    pub(crate) fn earlier_scan(&self, probes: bool) -> Result<Scan, Error> {
        Ok(Scan::read(&self.scan_path(probes), self.execution)?)
    }

    /// Options that record the probes of the scanned classes.
    pub fn recording(&self, scan: &Scan) -> AgentOptions {
        AgentOptions {
            record: Some(self.layout.recordings()),
            classes: Some(scan.classes().map(|(_, class)| class.name.clone()).collect()),
            jacoco: Some(self.layout.scratch.join("jacoco.jar")),
            ..AgentOptions::default()
        }
    }

    /// Asks the plugin for a test run.
    pub fn run(&mut self, options: AgentOptions) -> Result<&mut Run, Error> {
        if let Some(recordings) = &options.record {
            files::remove(recordings)?;
        }
        let path = self.layout.scratch.join("agent.json");
        files::write_json(&path, &options)?;
        let excludes_file = filters::without_selector(self.execution, &self.layout.scratch)?;
        Ok(self.reply.run.insert(Run {
            options: path,
            tools: self.layout.scratch.clone(),
            observed: options.record.is_some(),
            partial: !options.drop.is_empty() || options.only.is_some() || options.shard.is_some(),
            jacoco: options.jacoco,
            gate_advice: None,
            excludes_file,
        }))
    }

    pub(crate) fn run_for(&mut self, stage: &Stage, options: AgentOptions) -> Result<(), Error> {
        files::write_json(&self.stage_path(), stage)?;
        self.run(options).map(drop)
    }

    pub(crate) fn stage(&self) -> Result<Stage, Error> {
        Ok(files::read_json(&self.stage_path())?)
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

    pub fn command(&self, goal: &str) -> String {
        self.execution.tool.command(goal)
    }

    /// A path as short as the user can still follow it.
    pub fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.execution.root_dir).unwrap_or(path).display().to_string()
    }

    /// A text with each of its paths as [`Self::shown`] gives it.
    pub fn without_root(&self, text: &str) -> String {
        text.replace(
            &format!("{}{}", self.execution.root_dir.display(), std::path::MAIN_SEPARATOR),
            "",
        )
    }

    fn scan_path(&self, probes: bool) -> PathBuf {
        self.layout.scratch.join(if probes { "probes.json" } else { "scan.json" })
    }

    fn stage_path(&self) -> PathBuf {
        self.layout.scratch.join("stage.json")
    }
}
