//! The HTML pages that a build leaves.

pub mod costs;
pub mod names;
mod reduction;
pub mod run;

pub use reduction::{of_modules, of_selection, origin};
