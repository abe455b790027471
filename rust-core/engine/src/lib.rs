//! Everything that the command line and the plugins ask for: one function per request.
//!
//! Defaults, validation and messages live here, so that Maven, Gradle and the command line agree.

pub mod assess;
pub mod build;
pub mod explain;
mod figures;
pub mod files;
mod folders;
pub mod ids;
pub mod import;
pub mod project_assess;
pub mod reduce;
pub mod request;
pub mod selection;
pub mod suite;
pub mod words;
