//! All that depends on PIT: what to resolve, how to call it, and what its report means.

mod artifacts;
mod call;
mod matrix;
mod names;
mod report;

pub use artifacts::Artifacts;
pub use call::{Call, failing_tests};
pub use matrix::{Matrix, sample};
pub use report::Report;
