//! Assessments from suites to the files that a user opens.

mod candidates;
mod recommending;
mod stored;
mod study;
mod support;
mod table;
