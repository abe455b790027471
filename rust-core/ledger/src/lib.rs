//! What `tsr-impact` needs from outside: the ledger's files, today's inputs, and the agent's traces.

pub mod page_file;
pub mod store;
pub mod today;
pub mod trace;
