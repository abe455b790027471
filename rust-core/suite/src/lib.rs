//! Suite files and what is made of one alone: importing it, reducing it, and storing, explaining
//! and showing the selection.

pub mod explain;
pub mod figures;
pub mod import;
pub mod page;
pub mod reduce;
pub mod selection;
pub mod suite;
