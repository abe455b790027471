//! How large an input may be. Past a limit it is refused before it can fill the memory.

pub const TESTS: usize = 1_000_000;
/// Of requirements, and of mutants too.
pub const REQUIREMENTS: u64 = 100_000_000;
pub const UNPACKED_BYTES: u64 = 8 << 30;
pub const NESTING: usize = 64;
/// Of one JSON string, or one line or row of an imported file.
pub const TEXT_BYTES: u64 = 64 << 20;
/// Of imported requirements or faults, whose names are all held in memory.
pub const LABELS: usize = 10_000_000;
/// Some 30,000 years: beyond any real time, and far from where sums overflow.
pub const MILLIS: f64 = 1e15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("more than the limit of 1,000,000 tests; reduce each module on its own")]
    Tests,
    #[error("more than the limit of 100,000,000 requirements; reduce each module on its own")]
    Requirements,
    #[error("more than the limit of 100,000,000 mutants; use a sample of them")]
    Mutants,
    #[error("more than the limit of 8 GiB unpacked; reduce each module on its own")]
    UnpackedBytes,
    #[error("nested too deep, past the limit of 64 levels; check that this is the right file")]
    Nesting,
    #[error(
        "more than the limit of 10,000,000 named requirements or faults; import each module on \
         its own, or leave code out with --exclude"
    )]
    Labels,
    #[error("a string or line longer than the limit of 64 MiB; check that this is the right file")]
    TextBytes,
}
