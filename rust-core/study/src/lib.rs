//! Assessments and studies: of suite files, and of a project through its build and its history.

pub mod assess;
pub mod project_assess;
pub mod replay;
