//! The suites of an assessment that are timed by really running them.

use super::model::Entry;
use super::ranking::Ranking;
use super::{Assessment, Scoring};

/// How many of the best suites are worth the time of really running them.
const LEADERS: usize = 3;

/// A suite to time by really running it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leader {
    /// As [`Assessment::set_wall_millis`] takes it.
    pub project: usize,
    pub name: String,
    /// `None` if it has tests of its own.
    pub kept: Option<Vec<String>>,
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

    /// Stores how long a [leader](Self::leaders), or [`ORIGINAL`](super::ORIGINAL), really ran.
    pub fn set_wall_millis(&mut self, project: usize, name: &str, millis: f64) {
        self.projects[project].wall_millis.insert(name.into(), millis);
    }
}
