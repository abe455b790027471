//! Turns a stored assessment into a page, CSV files and a few lines of text.

mod answer;
mod comparison;
mod csv;
mod details;
mod study;
mod text;

use std::path::Path;

use tsr_report::{Answer, Page};

use super::model::Project;
use super::ranking::Ranking;
use super::{AssessError, Assessment, Scoring};
use tsr_base::files;
use tsr_suite::suite::Granularity;

/// Where the user is, which decides the line that adopts a strategy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Host {
    Maven,
    Gradle,
    /// `suite` is the suite's path, as a shell takes it.
    Cli {
        suite: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub text: String,
    /// Whether the suite in use breaks a floor, or on some project every suite does.
    pub floor_broken: bool,
}

/// An assessment under one scoring.
struct Scored<'a> {
    projects: &'a [Project],
    scoring: &'a Scoring,
    granularity: Option<Granularity>,
    overall: Ranking<'a>,
    /// One for each project.
    each: Vec<Ranking<'a>>,
    /// Empty for a single project.
    panels: Vec<super::study::Panel>,
}

impl Assessment {
    /// Writes `report.html` and the CSV files into `folder`. It runs nothing.
    pub fn report(
        &self,
        scoring: &Scoring,
        host: &Host,
        folder: &Path,
    ) -> Result<Outcome, AssessError> {
        Ok(self.present(scoring, host, folder)?.0)
    }

    /// The same, with what the page opens with.
    pub(crate) fn present(
        &self,
        scoring: &Scoring,
        host: &Host,
        folder: &Path,
    ) -> Result<(Outcome, Answer), AssessError> {
        let projects = &self.projects[..];
        let each = projects.chunks(1).map(|project| Ranking::of(project, scoring)).collect();
        let overall = Ranking::of(projects, scoring);
        let granularity = self.granularity.as_ref().and_then(|name| name.parse().ok());
        let mut scored =
            Scored { projects, scoring, granularity, overall, each, panels: Vec::new() };
        if scored.is_study() {
            scored.panels = super::study::panels(projects, &scored.overall);
        }
        let details = |ranking| details::project(ranking, scored.overall.featured().name, host);
        let page = Page {
            title: projects.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", "),
            answer: answer::answer(&scored, host),
            comparison: Some(comparison::comparison(&scored)),
            study: scored.is_study().then(|| study::study(&scored)),
            projects: scored.each.iter().map(details).collect(),
            ..Page::default()
        };
        let path = folder.join("report.html");
        files::write(&path, tsr_report::render(&page))?;
        csv::write(&scored, folder)?;

        let in_use_breaks = scored.overall.in_use().any(|placing| !placing.breaches.is_empty());
        let all_break = scored.each.iter().any(|ranking| ranking.0[0].breaks_floor());
        let text = text::text(&scored, &page.answer, &path);
        Ok((Outcome { text, floor_broken: in_use_breaks || all_break }, page.answer))
    }
}

impl Scored<'_> {
    fn is_study(&self) -> bool {
        self.projects.len() > 1
    }
}
