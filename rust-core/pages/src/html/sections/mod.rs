//! The parts of the page.

mod answer;
mod bars;
mod comparison;
mod projects;
mod study;
mod tests_table;

pub use answer::answer;
pub use bars::bars;
pub use comparison::{ranking, trade_off};
pub use projects::projects;
pub use study::{by_project, study};
