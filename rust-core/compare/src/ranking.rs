//! Scores the entries of an assessment, and picks the one to recommend.

use tsr_assess::stats::Summary;
use tsr_assess::{Breach, Metrics, Scale};

use super::Scoring;
use super::doubts::Doubt;
use super::model::{Entry, Figures, Kind, Project};

/// By how many percentage points a near miss may pass a floor.
const NEAR_MISS_POINTS: f64 = 1.0;

/// How one entry did on one project.
pub struct Placing<'a> {
    pub project: &'a Project,
    pub entry: &'a Entry,
    pub figures: Figures,
    /// For each scenario, over the entry's runs.
    pub scores: Vec<Summary>,
    pub breaches: Vec<Breach>,
    pub doubt: Option<Doubt>,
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
                let doubt = Doubt::of(project, entry, scoring.floors.fault_loss);
                let (scores, doubt) = (scores.collect(), doubt.filter(|_| breaches.is_empty()));
                let placing = Placing { project, entry, figures, scores, breaches, doubt };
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
        self.eligible().find(|standing| standing.doubted().is_none())
    }

    /// Those that only just break a floor, and score better or save more than the recommended one.
    /// The nearest is first, and each of the others saves more than all that are nearer.
    pub fn near_misses(&self) -> Vec<&Standing<'a>> {
        let best = self.recommended();
        let (score, saved) = best.map_or((0.0, 0.0), |it| (it.score(0), it.figures().rt));
        let mut near: Vec<&Standing> = (self.0.iter())
            .filter(|it| it.breaks_floor() && it.caveat().is_none())
            .filter(|it| it.excess() <= NEAR_MISS_POINTS)
            .filter(|it| it.score(0) > score || it.figures().rt > saved + NEAR_MISS_POINTS)
            .collect();
        near.sort_by(|a, b| {
            a.excess().total_cmp(&b.excess()).then(b.figures().rt.total_cmp(&a.figures().rt))
        });
        let mut to_beat = f64::MIN;
        near.retain(|it| {
            let saves_more = it.figures().rt > to_beat;
            to_beat = to_beat.max(it.figures().rt);
            saves_more
        });
        near
    }

    pub fn in_use(&self) -> impl Iterator<Item = &Placing<'a>> {
        self.0.iter().flat_map(|it| &it.placings).filter(|placing| placing.entry.in_use)
    }

    /// The recommended one or, if there is none, the best that there is.
    pub fn featured(&self) -> &Standing<'a> {
        let adoptable = self.0.iter().find(|standing| standing.caveat().is_none());
        self.recommended().or(adoptable).unwrap_or(&self.0[0])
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

    pub fn breaches(&self) -> impl Iterator<Item = (&Project, &Breach)> {
        self.placings.iter().flat_map(|it| it.breaches.iter().map(|breach| (it.project, breach)))
    }

    /// By how many percentage points it passes a floor at most.
    fn excess(&self) -> f64 {
        self.breaches().map(|(_, breach)| breach.lost - breach.allowed).fold(0.0, f64::max)
    }

    /// The floor that it passes by most, in words.
    pub fn breach(&self) -> Option<String> {
        let excess = |breach: &Breach| breach.lost - breach.allowed;
        let (project, worst) =
            self.breaches().max_by(|a, b| excess(a.1).total_cmp(&excess(b.1)))?;
        let broken = self.placings.iter().filter(|placing| !placing.breaches.is_empty()).count();
        Some(match broken {
            _ if self.placings.len() == 1 => format!("breaks a floor: {worst}"),
            1 => format!("breaks a floor on {}: {worst}", project.name),
            _ => format!("breaks a floor on {broken} projects, most on {}: {worst}", project.name),
        })
    }

    pub fn doubted(&self) -> Option<(&Project, &Doubt)> {
        self.placings.iter().find_map(|it| Some((it.project, it.doubt.as_ref()?)))
    }

    /// Why it is not recommended, but for a floor.
    pub fn remark(&self) -> Option<String> {
        let doubt = self.doubted().filter(|_| !self.breaks_floor());
        self.caveat().or(doubt.map(|(_, doubt)| doubt.tag().into()))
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
