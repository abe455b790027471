//! Everything that the command line and the plugins ask for. Each request goes to the crate whose
//! job it is, so that Maven, Gradle and the command line agree.

pub mod request;

pub use tsr_build as build;
pub use tsr_impact::ids;
pub use tsr_study::project_assess;
pub use tsr_suite::{explain, files, import, reduce, selection, suite, words};

pub mod assess {
    pub use tsr_study::assess::*;
    pub use tsr_suite::page::write as write_reduce_report;
}
