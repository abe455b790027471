//! Scores the entries of an assessment, and picks the one to recommend.

use tsr_assess::stats::Summary;
use tsr_assess::{Breach, Metrics, Scale};

use super::Scoring;
use super::model::{Entry, Figures, Kind, Project};

/// How one entry did on one project.
pub struct Placing<'a> {
    pub project: &'a Project,
    pub entry: &'a Entry,
    pub figures: Figures,
    /// For each scenario, over the entry's runs.
    pub scores: Vec<Summary>,
    pub breaches: Vec<Breach>,
}

/// How a strategy or tool did on all the projects for which it gave a suite.
pub struct Standing<'a> {
    pub name: &'a str,
    /// Never empty.
    pub placings: Vec<Placing<'a>>,
    pub on_all_projects: bool,
}

/// Suites within the floors first, each part by its score in the chosen scenario.
pub struct Ranking<'a>(pub Vec<Standing<'a>>);

impl Project {
    pub fn scale(&self) -> Scale {
        let tools: Vec<Metrics> = self.entries.iter().map(Entry::metrics).collect();
        Scale::new(self.original.run.metrics, &tools)
    }
}

impl<'a> Ranking<'a> {
    pub fn of(projects: &'a [Project], scoring: &Scoring) -> Self {
        let mut standings: Vec<Standing> = Vec::new();
        for project in projects {
            let scale = project.scale();
            for entry in &project.entries {
                let scores = scoring.scenarios.iter().filter_map(|(_, weights)| {
                    let runs = entry.runs().map(|run| scale.score(&run.metrics, weights));
                    Summary::of(&runs.collect::<Vec<_>>())
                });
                let figures = entry.figures();
                let breaches = scoring.floors.breaches(figures.rc, figures.rf);
                let placing =
                    Placing { project, entry, figures, scores: scores.collect(), breaches };
                match standings.iter_mut().find(|standing| standing.name == entry.name) {
                    Some(standing) => standing.placings.push(placing),
                    None => standings.push(Standing {
                        name: &entry.name,
                        placings: vec![placing],
                        on_all_projects: false,
                    }),
                }
            }
        }
        standings
            .iter_mut()
            .for_each(|it| it.on_all_projects = it.placings.len() == projects.len());
        // Of equals, the one in use wins, since adopting it takes no work.
        standings.sort_by(|a, b| {
            (a.breaks_floor().cmp(&b.breaks_floor()))
                .then(b.score(0).total_cmp(&a.score(0)))
                .then(b.entry().in_use.cmp(&a.entry().in_use))
        });
        Ranking(standings)
    }

    pub fn eligible(&self) -> impl Iterator<Item = &Standing<'a>> {
        self.0.iter().filter(|standing| !standing.breaks_floor() && standing.caveat().is_none())
    }

    pub fn recommended(&self) -> Option<&Standing<'a>> {
        self.eligible().next()
    }

    pub fn in_use(&self) -> impl Iterator<Item = &Placing<'a>> {
        self.0.iter().flat_map(|it| &it.placings).filter(|placing| placing.entry.in_use)
    }

    /// The recommended one or, if there is none, the best that there is.
    pub fn featured(&self) -> &Standing<'a> {
        let adoptable = self.0.iter().find(|standing| standing.caveat().is_none());
        adoptable.unwrap_or(&self.0[0])
    }
}

impl Standing<'_> {
    pub fn entry(&self) -> &Entry {
        self.placings[0].entry
    }

    pub fn score(&self, scenario: usize) -> f64 {
        let sum: f64 = self.placings.iter().map(|placing| placing.scores[scenario].mean).sum();
        sum / self.placings.len() as f64
    }

    pub fn figures(&self) -> Figures {
        Figures::mean(&self.placings.iter().map(|placing| placing.figures).collect::<Vec<_>>())
    }

    pub fn breaks_floor(&self) -> bool {
        self.placings.iter().any(|placing| !placing.breaches.is_empty())
    }

    /// That it breaks a floor, in words.
    pub fn breach(&self) -> Option<String> {
        let broken = self.placings.iter().filter(|placing| !placing.breaches.is_empty()).count();
        match self.placings.len() {
            _ if broken == 0 => None,
            all if broken == all => Some("breaks a floor".into()),
            all => Some(format!("breaks a floor on {broken} of {all}")),
        }
    }

    /// Why it is never recommended, whatever its score.
    pub fn caveat(&self) -> Option<String> {
        match self.entry() {
            _ if !self.on_all_projects => Some("not on all projects".into()),
            entry if entry.kind == Kind::UpperBound => Some("reads the kills".into()),
            entry if entry.repeats.is_empty() => None,
            entry => Some(format!("mean of {} draws", entry.runs().count())),
        }
    }
}
