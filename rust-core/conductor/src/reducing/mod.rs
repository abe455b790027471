//! The `reduce`, `select` and `verify` goals: from a recording to a verified selection.

pub mod choose;
pub mod code;
pub mod pages;
pub mod record;
pub mod recording;
pub mod records;
pub mod scan;
pub mod selector;
pub mod store;
pub mod verify;
pub mod worth;
