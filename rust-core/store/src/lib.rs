//! Keeps the ledger's pages on disk.

pub mod folder;
pub mod page_file;
