//! An assessment under one scoring: all that its page, its tables and its text are made from.

use tsr_suite::suite::Granularity;

use crate::model::Project;
use crate::ranking::Ranking;
use crate::study::{self, Panel};
use crate::{Assessment, Scoring};

pub struct Scored<'a> {
    pub projects: &'a [Project],
    pub scoring: &'a Scoring,
    pub granularity: Option<Granularity>,
    pub overall: Ranking<'a>,
    /// One for each project.
    pub each: Vec<Ranking<'a>>,
    /// Empty for a single project.
    pub panels: Vec<Panel>,
}

impl<'a> Scored<'a> {
    pub fn of(assessment: &'a Assessment, scoring: &'a Scoring) -> Self {
        let projects = &assessment.projects[..];
        let each = projects.chunks(1).map(|project| Ranking::of(project, scoring)).collect();
        let overall = Ranking::of(projects, scoring);
        let granularity = assessment.granularity.as_ref().and_then(|name| name.parse().ok());
        let mut scored =
            Scored { projects, scoring, granularity, overall, each, panels: Vec::new() };
        if scored.is_study() {
            scored.panels = study::panels(projects, &scored.overall);
        }
        scored
    }

    pub fn is_study(&self) -> bool {
        self.projects.len() > 1
    }

    /// Whether the suite in use breaks a floor, or on some project every suite does.
    pub fn breaks_floor(&self) -> bool {
        self.overall.in_use().any(|placing| !placing.breaches.is_empty())
            || self.each.iter().any(|ranking| ranking.0[0].breaks_floor())
    }
}
