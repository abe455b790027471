//! The suite file: what each test covers, costs and kills.

mod model;
mod rows;

pub use model::*;
