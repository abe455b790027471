//! Average-link clustering of tests by what they cover, and one test kept from each cluster.
//!
//! Distances are rounded once, to a fine grid, and then summed as integers. Sums are thus exact in
//! any order, and no result depends on threads, instruction sets or what was cached. Of two
//! equally close pairs of clusters, the one whose first tests have the smaller ids merges first.

mod bottom;
mod cache;
mod chain;
pub(crate) mod columns;
mod cut;
mod dendrogram;
mod distances;
mod forest;
mod grams;
mod index;
mod link;
mod linkage;
mod measure;
pub(crate) mod memory;
mod packing;
mod partition;
mod points;
mod round;
mod sums;
mod sweep;
mod ties;

pub use bottom::low_clusters;
pub(crate) use bottom::low_clusters_of_rows;
pub use cut::{Clustered, Cut, Options, select, select_from};
pub use dendrogram::{Dendrogram, Merge, dendrogram};
pub use distances::{Distances, SuiteDistances};
pub use link::Link;
pub use linkage::average_link;
pub use measure::Measure;
pub use sums::Sums;
pub use sweep::{Level, sweep};
pub use ties::Ties;

/// The most distinct tests that Jaccard and Euclidean clustering take.
pub const PAIRWISE_LIMIT: usize = 40_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(
        "measure={} takes up to {PAIRWISE_LIMIT} tests with distinct coverage, and this suite has \
         {distinct}; use measure=cosine or measure=hamming",
        measure.name()
    )]
    TooManyTests { measure: Measure, distinct: usize },
    #[error(
        "choosing tests ran out of memory when it asked for {} MiB more; free some memory, or use \
         a coarser granularity. Of all strategies, cluster needs the most",
        bytes.div_ceil(1 << 20)
    )]
    OutOfMemory { bytes: usize },
    #[error(
        "cut=best reads which mutants each test kills, and this suite has no mutants; run the \
         assess goal first, or use cut=preset, cut=loss or a percentage"
    )]
    NoKills,
    #[error("{0} is not a percentage; give the cut or the loss as a number from 0 to 100")]
    NotAPercentage(f64),
}
