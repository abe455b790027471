//! `cluster`: one test of each cluster, with the pinned tests and all that they need.
//!
//! Among a cluster's largest tests, a pinned one comes first, then one that was kept before.

use super::{Error, Note, Run};
use crate::cluster::{self, Clustered, Cut, Dendrogram, Options, Ties};

impl Run<'_> {
    pub(super) fn cluster(
        &mut self,
        options: Options,
        tree: Option<&Dendrogram>,
    ) -> Result<(), Error> {
        let Clustered { representatives, cut_percent, .. } = match tree {
            Some(tree) => cluster::select_from(self.suite, tree, &options)?,
            None => cluster::select(self.suite, &options)?,
        };
        let mut keepers = representatives.clone();
        // `best` has checked the kills of just these tests, and `random` must stay a fair draw.
        if options.ties == Ties::Stable && options.cut != Cut::Best {
            let claim = |index: u32| {
                let test = &self.suite.tests[index as usize];
                let was_kept = self.previous.is_some_and(|v| v[index as usize] == Some(true));
                (test.covers.len(), test.pinned, was_kept)
            };
            for (test, &cluster) in (0..).zip(&representatives) {
                if claim(test) > claim(keepers[cluster as usize]) {
                    keepers[cluster as usize] = test;
                }
            }
        }
        let is_kept = |&test: &u32| keepers[representatives[test as usize] as usize] == test;
        let problem = self.basket.problem;
        self.basket
            .extend(problem.all().filter(|&unit| problem.unit(unit).tests.iter().any(is_kept)));

        let clusters = (0..problem.tests as u32).filter(is_kept).count();
        self.notes.push(Note::Cut { measure: options.measure, percent: cut_percent, clusters });
        self.notes.extend(match options.cut {
            Cut::Preset => Some(Note::PresetLoses),
            Cut::Best => Some(Note::ReadsKills),
            Cut::Percent(_) | Cut::Loss(_) => None,
        });
        Ok(())
    }
}
