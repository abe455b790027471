//! The agent's options file, as docs/protocols.md describes it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use tsr_suite::suite::Shard;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentOptions {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drop: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drop_classes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub plan: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jacoco: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Tracing>,
}

#[derive(Serialize)]
pub struct Tracing {
    pub folder: PathBuf,
    pub classes: Vec<String>,
    pub fills: Vec<FillSite>,
    /// The jar of the build's own JaCoCo agent, and the binary names of the classes that it reports.
    pub jacoco: Option<PathBuf>,
    pub covered: Vec<String>,
}

/// A method that may fill static state.
#[derive(Serialize)]
pub struct FillSite {
    pub class: String,
    pub method: String,
    pub stores: Vec<String>,
    pub always: bool,
    pub calls: Vec<String>,
}

impl AgentOptions {
    /// Whether it does so otherwise than for a shard.
    pub(crate) fn leaves_tests_out(&self) -> bool {
        !self.drop.is_empty() || !self.drop_classes.is_empty() || self.only.is_some()
    }
}
