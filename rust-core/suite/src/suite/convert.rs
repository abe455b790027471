//! From a suite file to the suite that strategies choose from.

use std::collections::BTreeMap;

use rayon::prelude::*;
use tsr_reduce::{Strategy, Suite, Test};

use super::granularity::Coarsening;
use super::{Error, Granularity, SuiteFile, SuiteTest};

/// Where no test has a time, saving time then means dropping tests.
const UNTIMED_MILLIS: f64 = 1.0;

impl std::str::FromStr for Granularity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        [Granularity::Probe, Granularity::Line, Granularity::Method]
            .into_iter()
            .find(|granularity| text.trim().eq_ignore_ascii_case(&granularity.to_string()))
            .ok_or_else(|| Error::UnknownGranularity(text.into()))
    }
}

impl SuiteFile {
    /// The granularity that [`Self::to_suite`] uses. A file without classes has only its own
    /// requirements, which count as its probes.
    pub fn granularity(
        &self,
        asked: Option<Granularity>,
        strategy: &Strategy,
    ) -> Result<Granularity, Error> {
        let undescribed = self.classes.is_empty() && self.requirements > 0;
        match asked {
            None | Some(Granularity::Probe) if undescribed => Ok(Granularity::Probe),
            Some(coarser) if undescribed => Err(Error::NoClasses(coarser)),
            _ => Ok(asked.unwrap_or_else(|| Granularity::default_for(strategy))),
        }
    }

    /// The same tests in the same order. The file must be as [`Self::checked`] leaves it.
    pub fn to_suite(
        &self,
        asked: Option<Granularity>,
        strategy: &Strategy,
    ) -> Result<Suite, Error> {
        let mut suite = Suite {
            tests: self.tests.iter().map(|record| self.to_test(record)).collect(),
            requirements: self.requirements as usize,
            mutants: self.mutants.map(|mutants| mutants as usize),
            setup_millis: self.setups.iter().map(|setup| setup.millis).collect(),
            shared_millis: self.shared_millis.unwrap_or(0.0),
        };
        self.tie_groups(&mut suite.tests);
        let granularity = self.granularity(asked, strategy)?;
        if granularity != Granularity::Probe {
            let coarsening = Coarsening::new(&self.classes, granularity);
            suite.requirements = coarsening.requirements;
            let tests = suite.tests.par_iter_mut();
            tests.for_each(|test| test.covers = coarsening.apply(&test.covers));
        }
        Ok(suite)
    }

    /// The index of the test with this id.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.tests.binary_search_by(|test| test.id.as_str().cmp(id)).ok()
    }

    fn to_test(&self, record: &SuiteTest) -> Test {
        let needs = record.needs.iter().filter_map(|id| self.position(id));
        Test {
            id: record.id.clone(),
            // Adding zero turns the -0.0 of some writers into a zero that sorts with the others.
            millis: record.millis.unwrap_or(UNTIMED_MILLIS) + 0.0,
            covers: record.covers.clone(),
            kills: record.kills.clone(),
            pinned: record.pinned.is_some(),
            setups: distinct(record.setups.clone()),
            needs: distinct(needs.map(|index| index as u32).collect()),
        }
    }

    fn tie_groups(&self, tests: &mut [Test]) {
        let mut groups: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
        for (record, index) in self.tests.iter().zip(0..) {
            if let Some(group) = &record.group {
                groups.entry(group).or_default().push(index);
            }
        }
        for ring in groups.values().filter(|ring| ring.len() > 1) {
            for (&test, next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let needs = &mut tests[test as usize].needs;
                if let Err(place) = needs.binary_search(next) {
                    needs.insert(place, *next);
                }
            }
        }
    }
}

fn distinct(mut numbers: Vec<u32>) -> Vec<u32> {
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
