//! Assessments and studies: of suite files, and of a project through its build.

pub mod assess;
pub mod project_assess;
