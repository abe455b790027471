//! Conducts a Maven or Gradle build: each request of a plugin gets the next step to take.
//!
//! Start at `conversation`, which hands an ordinary build to `ordinary` and the goals that make a
//! selection to `reducing`. Both consult and feed the ledger through `learning`. `fates` words
//! what was decided, `account` reports it, and `protocol` holds what crosses to the plugins and the agent.

mod account;
mod conversation;
mod error;
mod fates;
mod job;
mod learning;
mod ordinary;
mod protocol;
mod reducing;
pub mod settings;
mod summary;

pub use account::explain::explain;
pub use account::pages::costs_beneath;
pub use account::plan::plan;
pub use account::whole_build::reasons_in;
pub use conversation::{converse, step};
pub use error::Error;
pub use job::Job;
pub use ordinary::cache_key;
pub use protocol::agent_options::AgentOptions;
pub use protocol::execution::{ClassPathEntry, Execution, Role, Tool};
pub use protocol::step::{Answer, Command, Goal, Run, Step};
pub use reducing::code::Built;
pub use reducing::recording::{Observed, Recorded};
pub use reducing::scan::Scan;
pub use reducing::{record, store};
pub use settings::layout::Layout;
pub use settings::{SettingError, Settings, switched_off};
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
