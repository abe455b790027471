//! Suite files and what is made of one alone: reducing it, and storing and explaining the selection.

pub mod explain;
pub mod faults;
pub mod figures;
pub mod reduce;
pub mod selection;
pub mod suite;
pub mod tree;
