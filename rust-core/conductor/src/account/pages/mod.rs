//! The HTML pages that a build leaves.

pub mod costs;
pub mod names;
pub mod run;
