//! Why one test is kept or dropped, with the evidence: what only it covers, or what stands in.

mod dropped;
mod kept;
mod places;

use std::path::Path;

use tsr_base::format::duration;
use tsr_reduce::{Suite, nearest_names};

use crate::reduce::{self, Choice, Progress, Reduction};
use crate::suite::SuiteFile;
use tsr_base::words::{counted, shortened};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Reduce(#[from] reduce::Error),
    #[error("there is no test \"{typed}\"; did you mean {}?", nearest.join(" or "))]
    Mistyped { typed: String, nearest: Vec<String> },
    #[error("there is no test \"{typed}\", nor one like it; ids here look like {example}")]
    Unknown { typed: String, example: String },
}

/// The request behind `tsr explain`: chooses as `tsr reduce` does, then explains `test`.
pub fn run(path: &Path, test: &str, choice: &Choice, progress: Progress) -> Result<String, Error> {
    let file = reduce::read(path, progress).map_err(reduce::Error::from)?;
    // A typing error should not wait for the choice.
    find(&file, test)?;
    let Reduction { file, suite, selection, .. } = Reduction::of(file, choice, progress)?;
    explain(&file, &suite, &selection.kept, |index| reduce::reason(&file, &selection, index), test)
}

/// `suite` is what `file` was turned into to choose `kept`. The text has no final line break.
pub fn explain(
    file: &SuiteFile,
    suite: &Suite,
    kept: &[bool],
    reason: impl Fn(usize) -> String,
    test: &str,
) -> Result<String, Error> {
    let case = Case { file, suite, kept, test: find(file, test)? };
    let record = &file.tests[case.test];
    let verdict = match (kept[case.test], &record.pinned) {
        (true, Some(_)) => "pinned, so always kept",
        (true, None) => "kept",
        (false, _) => "dropped",
    };
    let mut lines =
        vec![format!("{} is {verdict}: {}", record.id, reason(case.test)), case.facts()];
    lines.extend(if kept[case.test] { kept::evidence(&case) } else { dropped::evidence(&case) });
    Ok(lines.join("\n"))
}

fn find(file: &SuiteFile, typed: &str) -> Result<usize, Error> {
    find_id(&Vec::from_iter(file.tests.iter().map(|test| test.id.as_str())), typed)
}

/// Takes an id, or an id without its package if only one test has it.
pub fn find_id(ids: &[&str], typed: &str) -> Result<usize, Error> {
    let (typed, ids) = (typed.trim(), || ids.iter().copied());
    if let Some(index) = ids().position(|id| id == typed) {
        return Ok(index);
    }
    let tail = format!(".{typed}");
    let mut ending = ids().enumerate().filter(|(_, id)| typed.contains('#') && id.ends_with(&tail));
    if let (Some((index, _)), None) = (ending.next(), ending.next()) {
        return Ok(index);
    }
    let nearest: Vec<String> = nearest_names(typed, ids()).into_iter().map(shortened).collect();
    let typed = shortened(typed);
    Err(match nearest.is_empty() {
        true => {
            Error::Unknown { typed, example: shortened(ids().next().unwrap_or("p.ATest#adds")) }
        }
        false => Error::Mistyped { typed, nearest },
    })
}

struct Case<'a> {
    file: &'a SuiteFile,
    suite: &'a Suite,
    kept: &'a [bool],
    test: usize,
}

impl Case<'_> {
    fn facts(&self) -> String {
        let record = &self.file.tests[self.test];
        let mut facts = format!("It covers {}", self.beyond(|_| false).amount());
        if !record.kills.is_empty() {
            facts += &format!(", kills {}", counted(record.kills.len(), "mutant"));
        }
        if let Some(millis) = record.millis {
            facts += &format!(" and takes {}", duration(millis));
        }
        let setups = self.suite.tests[self.test].setups.iter();
        let setup: f64 = setups.map(|&setup| self.suite.setup_millis[setup as usize]).sum();
        if setup > 0.0 {
            facts += &format!(", after {} of set-up that it may share", duration(setup));
        }
        facts + "."
    }

    /// What the test covers that the other tests for which `counts` holds do not.
    fn beyond(&self, counts: impl Fn(usize) -> bool) -> places::Places {
        let others = (0..self.kept.len()).filter(|&other| other != self.test && counts(other));
        let others = others.map(|other| &self.file.tests[other].covers);
        places::Places::beyond(self.file, &self.file.tests[self.test].covers, others)
    }

    /// How many of the mutants that it kills no other kept test kills.
    fn own_kills(&self) -> usize {
        let others =
            || (0..self.kept.len()).filter(|&other| other != self.test && self.kept[other]);
        let kills = self.file.tests[self.test].kills.iter();
        kills
            .filter(|&mutant| !others().any(|it| self.file.tests[it].kills.contains(mutant)))
            .count()
    }
}
