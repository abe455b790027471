//! Chooses which tests to keep. Pure: it knows no file, JVM or build tool.

pub mod bits;
pub mod cluster;
mod row;
mod suite;

pub use row::Row;
pub use suite::{Figures, Suite, Test};
