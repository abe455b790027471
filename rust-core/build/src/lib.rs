//! A build's steps: its settings and modes, recording, verifying, and the files in `.tsr/`.

mod account;
mod agent_options;
mod causes;
mod choose;
mod conversation;
mod costs;
mod error;
mod execution;
mod explain;
mod fates;
mod filters;
mod history;
mod jacoco;
mod job;
mod layout;
mod ledger;
mod modes;
mod pages;
mod patterns;
mod plan;
mod publishing;
mod reasons;
pub mod record;
mod recording;
mod records;
mod scan;
mod selector;
pub mod settings;
mod shards;
mod step;
pub mod store;
mod summary;
mod task;
mod verify;
mod whole_build;
mod worth;

pub use agent_options::AgentOptions;
pub use conversation::{converse, step};
pub use costs::Costs;
pub use error::Error;
pub use execution::{ClassPathEntry, Execution, Role, Tool};
pub use explain::explain;
pub use job::Job;
pub use layout::Layout;
pub use modes::cache_key;
pub use pages::costs::charts as cost_charts;
pub use plan::plan;
pub use recording::{Observed, Recorded};
pub use scan::Scan;
pub use settings::{SettingError, Settings, switched_off};
pub use step::{Answer, Command, Goal, Run, Step};
pub use summary::summarize;

/// Whether the execution is recorded and trimmed.
pub fn includes(execution: &Execution) -> Result<bool, Error> {
    Ok(!switched_off(execution)? && Settings::of(execution)?.include(execution))
}

/// Whether an ordinary build exists to watch the tests run, so that no cached result will do.
pub fn watches(execution: &Execution) -> Result<bool, Error> {
    Ok(records(execution)? || includes(execution)? && Settings::of(execution)?.shadow)
}

/// Whether an ordinary build exists to record the execution, and so must fail if it cannot.
pub fn records(execution: &Execution) -> Result<bool, Error> {
    Ok(includes(execution)? && Settings::of(execution)?.mode == settings::Mode::Record)
}
