//! The page of an assessment of one project, or of a study of several.

mod answer;
mod comparison;
mod details;
mod study;

use tsr_compare::Scored;

use crate::Host;
use crate::html::{self, Page};
pub use answer::answer;

pub fn page(scored: &Scored, host: &Host) -> String {
    let details = |ranking| details::project(ranking, scored.overall.featured().name, host);
    html::render(&Page {
        title: scored.projects.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", "),
        answer: answer(scored, host),
        comparison: Some(comparison::comparison(scored)),
        study: scored.is_study().then(|| study::study(scored)),
        projects: scored.each.iter().map(details).collect(),
        ..Page::default()
    })
}
