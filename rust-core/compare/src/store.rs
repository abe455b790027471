//! Reads and writes an assessment.

use std::path::Path;

use serde::Deserialize;
use tsr_base::files;

use super::AssessError;
use super::model::{Assessment, Project, Reduced, Tree, VERSION, Verdicts};

impl Assessment {
    pub fn read(path: &Path) -> Result<Assessment, AssessError> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }

        let text = files::read_text(path)?;
        let damaged = |cause: String| AssessError::Damaged { path: path.into(), cause };
        let unparsed = |error: serde_json::Error| damaged(error.to_string());
        let Header { version } = serde_json::from_str(&text).map_err(unparsed)?;
        if version > VERSION {
            return Err(AssessError::Newer { path: path.into(), found: version });
        }
        let assessment: Assessment = serde_json::from_str(&text).map_err(unparsed)?;
        if assessment.projects.is_empty() || !assessment.projects.iter().all(Project::is_whole) {
            return Err(damaged("its parts do not fit together".into()));
        }
        Ok(assessment)
    }

    pub fn write(&self, path: &Path) -> Result<(), AssessError> {
        Ok(files::write_json(path, self)?)
    }
}

impl Project {
    /// Whether every index points at something.
    fn is_whole(&self) -> bool {
        let killed = self.faults.as_ref().map_or(0, |faults| faults.killed.len());
        let suite_fits = |suite: &Reduced| {
            let known = |it: &Verdicts| {
                let tests = it.tests.len().min(self.tests.len());
                it.tests.iter().all(|&kind| kind < it.kinds.len())
                    && it.stand_ins.iter().flatten().all(|&test| (test as usize) < tests)
            };
            suite.lost.iter().all(|&lost| lost < killed) && suite.verdicts.iter().all(known)
        };
        let tree_fits = |tree: &Tree| {
            let mut nodes = tree.merges.iter().zip(tree.merges.len() + 1..);
            !tree.levels.is_empty() && nodes.all(|(&(left, right, _), node)| left.max(right) < node)
        };
        !self.entries.is_empty()
            && self.entries.iter().all(|entry| suite_fits(&entry.suite))
            && self.trees.iter().all(tree_fits)
    }
}
