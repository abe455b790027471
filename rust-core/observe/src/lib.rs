//! What `tsr-impact` needs to be told: today's inputs, and what the agent saw in a test JVM.

pub mod exemptions;
pub mod today;
pub mod trace;
