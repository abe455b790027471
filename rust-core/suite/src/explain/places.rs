//! Requirements as a reader knows them: lines of source files if the suite tells, or else labels
//! or numbers.

use std::collections::{BTreeMap, BTreeSet};

use tsr_reduce::Row;

use crate::suite::SuiteFile;
use tsr_base::words::counted;

/// Numbers, by what they are numbers within. A name may have none.
type Numbered = BTreeMap<String, BTreeSet<u64>>;

#[derive(Default, PartialEq)]
pub struct Places {
    whole: Numbered,
    /// Lines that others run too, but not by the same path.
    partly: Numbered,
    lines: usize,
    /// Those that the lines do not account for.
    requirements: usize,
    probes: bool,
}

impl Places {
    /// What `own` covers that none of `others` does. All are rows of `file`.
    pub fn beyond<'a>(
        file: &SuiteFile,
        own: &Row,
        others: impl Iterator<Item = &'a Row>,
    ) -> Places {
        let mut held = vec![false; file.requirements as usize];
        others.flat_map(Row::iter).for_each(|requirement| held[requirement as usize] = true);
        let only: Row = own.iter().filter(|&requirement| !held[requirement as usize]).collect();
        if file.classes.is_empty() {
            Places::named(file, &only)
        } else {
            Places::lines(file, &only, &held)
        }
    }

    fn named(file: &SuiteFile, only: &Row) -> Places {
        let mut whole = Numbered::new();
        for requirement in only.iter() {
            let (name, number) = match file.labels.get(requirement as usize) {
                Some(label) => split(label),
                None => ("", Some(requirement.into())),
            };
            whole.entry(name.into()).or_default().extend(number);
        }
        Places { whole, requirements: only.len(), ..Places::default() }
    }

    fn lines(file: &SuiteFile, only: &Row, held: &[bool]) -> Places {
        let mut numbers = 0..;
        let mut own = Vec::new();
        let mut held_lines = Numbered::new();
        for class in &file.classes {
            let path = class.source_path();
            let lines = held_lines.entry(path.clone()).or_default();
            for (probe, number) in class.probes.iter().zip(&mut numbers) {
                if held[number as usize] {
                    lines.extend(probe.lines.iter().copied().map(u64::from));
                } else if only.contains(number) {
                    own.push((class, path.clone(), probe));
                }
            }
        }
        let mut places = Places { probes: true, ..Places::default() };
        for (class, path, probe) in own {
            let lines = || probe.lines.iter().copied().map(u64::from);
            let new: Vec<u64> = lines().filter(|line| !held_lines[&path].contains(line)).collect();
            places.requirements += usize::from(new.is_empty());
            if probe.lines.is_empty() {
                let method = &class.methods[probe.method as usize];
                places.whole.entry(format!("{}.{method}", class.name)).or_default();
            } else if new.is_empty() {
                places.partly.entry(path).or_default().extend(lines());
            } else {
                places.whole.entry(path).or_default().extend(new);
            }
        }
        places.lines = places.whole.values().map(BTreeSet::len).sum();
        places
    }

    pub fn is_empty(&self) -> bool {
        self.lines + self.requirements == 0
    }

    /// Such as `3 lines and 1 other probe`.
    pub fn amount(&self) -> String {
        match (self.lines, self.requirements) {
            (0, 0) => "nothing".into(),
            (0, count) => counted(count, if self.probes { "probe" } else { "requirement" }),
            (lines, 0) => counted(lines, "line"),
            (lines, more) => {
                format!("{} and {}", counted(lines, "line"), counted(more, "other probe"))
            }
        }
    }

    pub fn listing(&self) -> impl Iterator<Item = String> {
        let whole =
            self.whole.iter().map(|(name, numbers)| match (name.as_str(), ranges(numbers)) {
                ("", ranges) => format!("  {ranges}"),
                (name, ranges) if ranges.is_empty() => format!("  {name}"),
                (name, ranges) => format!("  {name}: {ranges}"),
            });
        let partly = self.partly.iter();
        whole.chain(
            partly.map(|(name, lines)| format!("  {name}: a path through {}", ranges(lines))),
        )
    }
}

/// `p/A.java:12` is the number 12 within `p/A.java`.
fn split(label: &str) -> (&str, Option<u64>) {
    let (name, last) = label.rsplit_once([':', ' ']).unwrap_or(("", label));
    match last.parse::<u64>() {
        Ok(number) if number.to_string() == last => (name, Some(number)),
        _ => (label, None),
    }
}

/// Such as `3-5, 9`.
fn ranges(numbers: &BTreeSet<u64>) -> String {
    let numbers: Vec<u64> = numbers.iter().copied().collect();
    let runs = numbers.chunk_by(|a, b| b - a == 1).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
