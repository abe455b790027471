//! Scores, weights and statistics. Pure: no files.

mod criteria;
mod floors;
mod judgements;
mod score;
pub mod stats;
mod weights;

pub use criteria::{Criterion, Metrics};
pub use floors::{Breach, Floors};
pub use judgements::{Judged, JudgementError, judge};
pub use score::Scale;
pub use weights::{SCENARIOS, Weights};
