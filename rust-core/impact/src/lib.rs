//! What a test depends on, and whether that changed. It reads no file and words no sentence.

pub mod guard;
pub mod ids;
pub mod stamps;
