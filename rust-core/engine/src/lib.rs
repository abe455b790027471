//! Everything that the command line and the plugins ask for. Each request goes to the crate whose
//! job it is, so that Maven, Gradle and the command line agree.

mod memory;
pub mod reduce;
pub mod request;

pub use tsr_base::{files, words};
pub use tsr_import as import;
pub use tsr_study::assess;
pub use tsr_suite::{explain, selection, suite};
