//! Keeps the ledger's pages on disk, and secrets out of them.

pub mod folder;
mod format_1;
pub mod page_file;
pub mod seal;
