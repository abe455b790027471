//! The statistics of a study. Each follows the default of SciPy or NumPy, ties included.

mod comparison;
mod interval;
mod ranks;
mod summary;

pub use comparison::{ALPHA, Comparison, Effect, Pair, compare};
pub use interval::loss_interval;
pub use ranks::{Test, cliffs_delta, kruskal_wallis, mann_whitney};
pub use summary::{Summary, pearson};
