//! Compares reduced suites on the user's own project.
//!
//! Measuring and judging are apart: an [`Assessment`] holds all that was measured, so that another
//! scenario or other floors run nothing.

mod candidate;
pub mod doubts;
mod error;
mod leaders;
mod lists;
mod measure;
pub mod model;
pub mod ranking;
mod scored;
pub mod scoring;
mod store;
pub mod study;
mod table;

pub use candidate::{Candidate, Content, Subject};
pub use error::AssessError;
pub use leaders::Leader;
pub use lists::{List, Role, read_ids, read_subjects};
pub use model::Assessment;
pub use scored::Scored;
pub use scoring::Scoring;
pub use table::{TableScores, score_table};

/// The name of the full suite, in tables and for its wall time.
pub const ORIGINAL: &str = "original";

/// The columns of the table that [`score_table`] reads and an assessment writes.
pub const METRIC_COLUMNS: [&str; 8] =
    ["project", "tool", "size", "tests", "branch", "total", "mutation", "time"];
