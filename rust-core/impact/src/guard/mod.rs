//! The guard: changed code gets its tests back.

mod check;
mod dependents;
mod ignore;
mod model;

pub use check::{Change, Tripped, check, describes, differing};
pub use dependents::guard_for;
pub use ignore::Ignore;
pub use model::*;
