//! Compares reduced suites on the user's own project, and reports on them.
//!
//! Measuring and judging are apart: an [`Assessment`] holds all that was measured, so that another
//! scenario or other floors run nothing.

mod candidate;
mod doubts;
mod error;
mod leaders;
mod lists;
mod measure;
mod model;
mod present;
mod ranking;
mod scoring;
mod store;
mod study;
mod table;

pub use candidate::{Candidate, Content, Subject};
pub use error::AssessError;
pub use leaders::Leader;
pub(crate) use lists::read_ids;
pub use lists::{List, Role, read_subjects};
pub use model::Assessment;
pub use present::{Host, Outcome};
pub use scoring::Scoring;
pub use table::{TableScores, score_table};

/// The name of the full suite, in tables and for its wall time.
pub const ORIGINAL: &str = "original";

/// The columns of the table that [`score_table`] reads and an assessment writes.
const METRIC_COLUMNS: [&str; 8] =
    ["project", "tool", "size", "tests", "branch", "total", "mutation", "time"];
