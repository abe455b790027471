//! A reduction in words, and as JSON.

use serde::Serialize;
use tsr_base::format::{duration, percent};

use super::Reduction;
use crate::figures::Figures;
use tsr_base::words::{counted, number};

#[derive(Serialize)]
struct Json<'a> {
    version: u32,
    strategy: String,
    kept: Vec<&'a str>,
    figures: Figures,
    notes: Vec<String>,
    warnings: Vec<String>,
}

impl Reduction {
    pub fn json(&self) -> String {
        let tests = self.file.tests.iter().zip(&self.selection.kept);
        let json = Json {
            version: 1,
            strategy: self.strategy.to_string(),
            kept: tests.filter(|(_, kept)| **kept).map(|(test, _)| test.id.as_str()).collect(),
            figures: self.figures(),
            notes: self.notes(),
            warnings: self.warnings(),
        };
        serde_json::to_string(&json).expect("strings and numbers are always JSON")
    }

    /// A few lines, without the notes and warnings.
    pub fn summary(&self) -> String {
        let Figures { rs, rt, rc, rf } = self.figures();
        let kept = &self.selection.kept;
        let [part, whole] = [self.suite.millis(kept), self.suite.full_millis()].map(duration);
        let time = match self.untimed() {
            untimed if untimed == kept.len() => "not known: the suite has no times".into(),
            _ => format!("{}, from {whole} to {part} of recorded time", percent(rt)),
        };
        let unit = match self.file.classes.is_empty() {
            true => "requirement".into(),
            false => self.granularity.to_string(),
        };
        let faults = match rf {
            Some(rf) => format!("{} of those that the full suite finds", percent(rf)),
            None => "not known: the suite has no kills".into(),
        };
        format!(
            "{} keeps {} of {}\n  \
             tests dropped (RS)  {}\n  \
             time saved (RT)     {time}\n  \
             coverage lost (RC)  {} of the covered {unit}s\n  \
             faults lost (RF)    {faults}",
            self.strategy,
            number(kept.iter().filter(|&&kept| kept).count()),
            counted(kept.len(), "test"),
            percent(rs),
            percent(rc),
        )
    }

    /// What the strategy has to add, such as a proof that nothing is cheaper.
    pub fn notes(&self) -> Vec<String> {
        let notes = self.selection.notes.iter().filter(|note| !note.is_warning());
        notes.map(ToString::to_string).collect()
    }

    /// Why the selection or its figures may not be what the user hopes.
    pub fn warnings(&self) -> Vec<String> {
        let losses = self.selection.notes.iter().filter(|note| note.is_warning());
        let mut warnings: Vec<String> = losses.map(ToString::to_string).collect();
        if let Some(shard) = self.file.shard {
            warnings.push(format!(
                "this is only shard {shard}; join all shards with `tsr merge` first"
            ));
        }
        let untimed = self.untimed();
        if (1..self.file.tests.len()).contains(&untimed) {
            warnings.push(format!("no time for {}; 1 ms is assumed", counted(untimed, "test")));
        }
        warnings
    }

    /// For a user who has the selector file: whether it lets dropped tests run.
    pub fn selector_warning(&self) -> Option<String> {
        let tests = self.file.tests.iter().zip(&self.selection.kept);
        let unnamed = tests.filter(|(test, kept)| !**kept && !test.id.contains('#')).count();
        (unnamed > 0).then(|| {
            let tests = counted(unnamed, "dropped test");
            format!("the selector file lacks {tests}, since it takes only ids like p.ATest#adds")
        })
    }

    fn figures(&self) -> Figures {
        self.suite.figures(&self.selection.kept).into()
    }

    fn untimed(&self) -> usize {
        self.file.tests.iter().filter(|test| test.millis.is_none()).count()
    }
}
