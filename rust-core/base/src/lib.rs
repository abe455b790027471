//! What every other crate needs: files that are replaced atomically, and numbers and lists in words.

pub mod files;
pub mod folders;
pub mod format;
pub mod words;
