//! The guard: changed code gets its tests back.

mod check;
mod dependents;

pub use check::{Tripped, check, describes};
pub use dependents::guard_for;
