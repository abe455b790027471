//! What the engine exchanges with the plugins and the agent, and what it notes between two steps.

pub mod agent_options;
pub mod execution;
pub mod step;
pub mod task;
