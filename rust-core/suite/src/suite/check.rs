//! What must hold between the fields of a suite, so that nothing later has to doubt an index.

use rayon::prelude::*;
use tsr_reduce::Row;

use super::limits::{self, Limit};
use super::{Shard, SuiteFile, SuiteTest};
use tsr_base::words::shortened;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("\"version\" is 0; versions start at 1")]
    VersionZero,
    #[error("\"tests\" is empty, so there is nothing to choose from; record at least one test")]
    NoTests,
    #[error("tests[{index}] has an empty id; give each test a name")]
    EmptyId { index: usize },
    #[error(
        "tests[{first}] and tests[{second}] have the duplicate id \"{id}\"; join their lists and \
         times into one test, or rename one"
    )]
    DuplicateId { id: String, first: usize, second: usize },
    #[error("{place} has the negative time {millis}; give milliseconds from 0")]
    NegativeTime { place: String, millis: f64 },
    #[error("{place} has the impossible time {millis:e}; give milliseconds up to 1e15")]
    EndlessTime { place: String, millis: f64 },
    #[error(
        "{place} has {number} in \"{field}\", which is out of range: there are {count} {counted}, \
         numbered from 0; correct the number or \"{counted}\""
    )]
    OutOfRange {
        place: String,
        field: &'static str,
        number: u32,
        count: u64,
        counted: &'static str,
    },
    #[error("{place} needs \"{id}\", which is not in the suite; correct the id or remove it")]
    UnknownNeed { place: String, id: String },
    #[error(
        "\"{field}\" describes {described} {counted}, but \"{counted}\" is {count}; make them \
         agree, or remove \"{field}\""
    )]
    Disagreement { field: &'static str, described: usize, counted: &'static str, count: u64 },
    #[error("\"shard\" is {}/{}; its index runs from 1 to its count", .0.index, .0.count)]
    NoSuchShard(Shard),
}

impl SuiteFile {
    /// Checks the suite, sorts its tests by id, and counts its mutants if only its kills tell.
    pub fn checked(mut self) -> Result<SuiteFile, Flaw> {
        self.mutants = self.mutants.or_else(|| self.implied_mutants());
        self.check_counts()?;
        self.check_descriptions()?;
        let ids = self.distinct_ids()?;
        let tests = self.tests.par_iter().enumerate();
        tests
            .find_map_first(|(index, test)| self.check_test(index, test, &ids).err())
            .map_or(Ok(()), Err)?;
        self.tests.par_sort_unstable_by(|a, b| a.id.cmp(&b.id));
        Ok(self)
    }

    fn implied_mutants(&self) -> Option<u64> {
        let described = self.mutation.as_ref().map(|mutation| mutation.mutants.len() as u64);
        let last_killed = self.tests.iter().flat_map(|test| test.kills.iter()).max();
        let labelled = Some(self.mutant_labels.len() as u64).filter(|&count| count > 0);
        described.or(labelled).or(last_killed.map(|last| u64::from(last) + 1))
    }

    fn check_counts(&self) -> Result<(), Flaw> {
        match self.shard {
            _ if self.version == 0 => Err(Flaw::VersionZero),
            _ if self.tests.len() > limits::TESTS => Err(Limit::Tests.into()),
            _ if self.requirements > limits::REQUIREMENTS => Err(Limit::Requirements.into()),
            _ if self.mutants > Some(limits::REQUIREMENTS) => Err(Limit::Mutants.into()),
            Some(shard) if !(1..=shard.count).contains(&shard.index) => {
                Err(Flaw::NoSuchShard(shard))
            }
            None if self.tests.is_empty() => Err(Flaw::NoTests),
            _ => Ok(()),
        }
    }

    fn check_descriptions(&self) -> Result<(), Flaw> {
        let requirements = ("requirements", self.requirements);
        let mutants = ("mutants", self.mutants.unwrap_or(0));
        let probes = self.classes.iter().map(|class| class.probes.len()).sum();
        let listed = |labels: &[String]| (!labels.is_empty()).then_some(labels.len());
        for (field, described, (counted, count)) in [
            ("classes", (!self.classes.is_empty()).then_some(probes), requirements),
            ("labels", listed(&self.labels), requirements),
            ("mutation", self.mutation.as_ref().map(|mutation| mutation.mutants.len()), mutants),
            ("mutantLabels", listed(&self.mutant_labels), mutants),
        ] {
            if let Some(described) = described.filter(|&described| described as u64 != count) {
                return Err(Flaw::Disagreement { field, described, counted, count });
            }
        }
        for (index, class) in self.classes.iter().enumerate() {
            let methods = class.probes.iter().map(|probe| probe.method);
            let place = || element("classes", index, &class.name);
            check_range(methods, "method", ("methods", class.methods.len() as u64), place)?;
        }
        for (index, setup) in self.setups.iter().enumerate() {
            check_time(Some(setup.millis), || element("setups", index, &setup.name))?;
        }
        check_time(self.shared_millis, || "\"sharedMillis\"".into())?;
        let wall = self.recording.as_ref().map(|recording| recording.wall_millis);
        check_time(wall, || "\"recording\"".into())
    }

    /// The ids, sorted.
    fn distinct_ids(&self) -> Result<Vec<&str>, Flaw> {
        let mut ids: Vec<(&str, usize)> = self.tests.iter().map(|t| &*t.id).zip(0..).collect();
        ids.par_sort_unstable();
        match ids.array_windows().find(|[a, b]| a.0 == b.0) {
            Some(&[(id, first), (_, second)]) => {
                Err(Flaw::DuplicateId { id: shortened(id), first, second })
            }
            None => Ok(ids.into_iter().map(|(id, _)| id).collect()),
        }
    }

    fn check_test(&self, index: usize, test: &SuiteTest, ids: &[&str]) -> Result<(), Flaw> {
        if test.id.trim().is_empty() {
            return Err(Flaw::EmptyId { index });
        }
        let place = || element("tests", index, &test.id);
        let check_row = |row: &Row, field, range| check_range(row.iter(), field, range, place);
        check_time(test.millis, place)?;
        check_row(&test.covers, "covers", ("requirements", self.requirements))?;
        check_row(&test.kills, "kills", ("mutants", self.mutants.unwrap_or(0)))?;
        let setups = ("setups", self.setups.len() as u64);
        check_range(test.setups.iter().copied(), "setups", setups, place)?;
        // What a shard's test needs may be in another shard.
        match test.needs.iter().find(|id| ids.binary_search(&id.as_str()).is_err()) {
            Some(id) if self.shard.is_none() => {
                Err(Flaw::UnknownNeed { place: place(), id: shortened(id) })
            }
            _ => Ok(()),
        }
    }
}

fn check_range(
    numbers: impl Iterator<Item = u32>,
    field: &'static str,
    (counted, count): (&'static str, u64),
    place: impl Fn() -> String,
) -> Result<(), Flaw> {
    match numbers.max().filter(|&number| u64::from(number) >= count) {
        Some(number) => Err(Flaw::OutOfRange { place: place(), field, number, count, counted }),
        None => Ok(()),
    }
}

fn check_time(millis: Option<f64>, place: impl Fn() -> String) -> Result<(), Flaw> {
    match millis {
        Some(millis) if millis < 0.0 => Err(Flaw::NegativeTime { place: place(), millis }),
        Some(millis) if !(..=limits::MILLIS).contains(&millis) => {
            Err(Flaw::EndlessTime { place: place(), millis })
        }
        _ => Ok(()),
    }
}

fn element(list: &str, index: usize, name: &str) -> String {
    format!("{list}[{index}] (\"{}\")", shortened(name))
}
