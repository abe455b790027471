//! The strategies that keep enough tests to cover the requirements, and no more.

pub(crate) mod greedy;
pub(crate) mod hgs;
