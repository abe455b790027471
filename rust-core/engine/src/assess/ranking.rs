//! Scores the entries of an assessment, and picks the one to recommend.

use tsr_assess::stats::Summary;
use tsr_assess::{Breach, Metrics, Scale};

use super::model::{Entry, Figures, Kind, Project};
use super::{Assessment, Scoring};

/// How many of the best suites are worth the time of really running them.
const LEADERS: usize = 3;

/// A suite to time by really running it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leader {
    pub project: usize,
    pub name: String,
    /// `None` if it has tests of its own.
    pub kept: Option<Vec<String>>,
}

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

impl Assessment {
    /// For each project, the best distinct suites within the floors, and the one in use.
    pub fn leaders(&self, scoring: &Scoring) -> Vec<Leader> {
        let mut all = Vec::new();
        for (index, project) in self.projects.iter().enumerate() {
            let leader = |entry: &Entry| {
                let kept = entry.suite.verdicts.as_ref().map(|verdicts| {
                    let tests = project.tests.iter().zip(verdicts.iter());
                    tests.filter(|(_, (kept, _))| *kept).map(|((id, _), _)| id.clone()).collect()
                });
                Leader { project: index, name: entry.name.clone(), kept }
            };
            let ranking = Ranking::of(std::slice::from_ref(project), scoring);
            let mut leaders: Vec<Leader> = Vec::new();
            let mut add = |leader: Leader, most: usize| {
                let repeats =
                    |it: &Leader| it.kept == leader.kept && (it.kept.is_some() || *it == leader);
                if leaders.len() < most && !leaders.iter().any(repeats) {
                    leaders.push(leader);
                }
            };
            ranking.eligible().for_each(|standing| add(leader(standing.entry()), LEADERS));
            ranking.in_use().for_each(|placing| add(leader(placing.entry), usize::MAX));
            all.extend(leaders);
        }
        all
    }
}
