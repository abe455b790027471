//! Which tests kill which mutants, in the form that is cached.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use tsr_base::words::{counted, number};
use tsr_suite::suite::{MutantStatus, Mutation, SuiteFile};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Report;
use super::names::Names;

#[derive(Serialize, Deserialize)]
pub struct Matrix {
    /// A hash of all that the result depends on.
    pub fingerprint: String,
    /// The key of each mutant.
    pub keys: Vec<String>,
    pub mutation: Mutation,
    /// By test id.
    kills: BTreeMap<String, Vec<u32>>,
}

/// The `size` mutants whose keys hash lowest. That is a uniform draw, and a change to some classes
/// leaves most of it as it was.
pub fn sample(mut keys: Vec<String>, size: usize, seed: u64) -> Vec<String> {
    keys.sort_by_cached_key(|key| (xxh3_64_with_seed(key.as_bytes(), seed), key.clone()));
    keys.truncate(size);
    keys
}

impl Matrix {
    /// Numbers the mutants in program order.
    pub fn new(
        fingerprint: String,
        mut report: Report,
        suite: &SuiteFile,
        sampled_from: Option<u64>,
    ) -> Matrix {
        report.mutants.sort_by_cached_key(|mutant| mutant.place());
        let names = Names::of(suite);
        let mut resolved: HashMap<&str, Vec<usize>> = HashMap::new();
        let mut kills: BTreeMap<String, Vec<u32>> = BTreeMap::new();
        let mut mutants = Vec::new();
        for (number, reported) in (0..).zip(&report.mutants) {
            let mut killers = BTreeSet::new();
            for name in names.split(&reported.killing_tests) {
                killers.extend(&*resolved.entry(name).or_insert_with(|| names.tests(name)));
            }
            let mutant = reported.mutant(!killers.is_empty());
            for test in
                killers.into_iter().filter(|_: &usize| mutant.status == MutantStatus::Killed)
            {
                kills.entry(suite.tests[test].id.clone()).or_default().push(number);
            }
            mutants.push(mutant);
        }
        let keys = report.mutants.iter().map(|mutant| mutant.key()).collect();
        Matrix { fingerprint, keys, mutation: Mutation { mutants, sampled_from }, kills }
    }

    pub fn tally(&self) -> String {
        let mutants = &self.mutation.mutants;
        let count = |status| number(mutants.iter().filter(|it| it.status == status).count());
        let drawn =
            self.mutation.sampled_from.map(|all| format!(" drawn from {}", number(all as usize)));
        format!(
            "of {}{}, {} killed, {} timed out, {} killed by no single test, {} survived",
            counted(mutants.len(), "mutant"),
            drawn.unwrap_or_default(),
            count(MutantStatus::Killed),
            count(MutantStatus::TimedOut),
            count(MutantStatus::Unattributed),
            count(MutantStatus::Survived),
        )
    }

    /// Whether the recorded tests run the lines of most mutants, so that PIT must reach some.
    pub fn is_mostly_covered_by(&self, suite: &SuiteFile) -> bool {
        let covered: HashSet<u32> =
            suite.tests.iter().flat_map(|test| test.covers.iter()).collect();
        let probes = suite
            .classes
            .iter()
            .flat_map(|class| class.probes.iter().map(move |probe| (&class.name, probe)));
        let lines: HashSet<(&String, u32)> = ((0..).zip(probes))
            .filter(|(number, _)| covered.contains(number))
            .flat_map(|(_, (class, probe))| probe.lines.iter().map(move |&line| (class, line)))
            .collect();
        let mutants = &self.mutation.mutants;
        2 * mutants.iter().filter(|it| lines.contains(&(&it.class, it.line))).count()
            > mutants.len()
    }

    pub fn put_in(self, suite: &mut SuiteFile) {
        for test in &mut suite.tests {
            test.kills = self.kills.get(&test.id).into_iter().flatten().copied().collect();
        }
        suite.mutation = Some(self.mutation).filter(|mutation| !mutation.mutants.is_empty());
        suite.mutants = suite.mutation.as_ref().map(|mutation| mutation.mutants.len() as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project_assess::pit::names::tests::suite;

    fn report(mutants: &[(u32, &str, &str)]) -> Report {
        let element = |(line, status, killers): &(u32, &str, &str)| {
            format!(
                "<mutation detected='true' status='{status}' numberOfTestsRun='1'><sourceFile>C.java</sourceFile>\
                 <mutatedClass>p.C$D</mutatedClass><mutatedMethod>&lt;init&gt;</mutatedMethod>\
                 <methodDescription>()V</methodDescription><lineNumber>{line}</lineNumber><mutator>Math</mutator>\
                 <indexes><index>{line}</index><index>99</index></indexes><blocks><block>0</block></blocks>\
                 <killingTests>{killers}</killingTests><succeedingTests></succeedingTests>\
                 <description>a &lt; b</description></mutation>\n"
            )
        };
        let elements: String = mutants.iter().map(element).collect();
        quick_xml::de::from_str(&format!("<mutations partial=\"true\">\n{elements}</mutations>"))
            .unwrap()
    }

    #[test]
    fn time_outs_and_kills_without_a_known_test_are_counted_apart() {
        let mut suite = suite();
        let report = report(&[
            (5, "SURVIVED", ""),
            (1, "KILLED", "p.B|p.A.a(p.A)"),
            (2, "KILLED", "p.B"),
            (3, "TIMED_OUT", "p.A.a(p.A)"),
            (4, "MEMORY_ERROR", ""),
        ]);
        let matrix = Matrix::new(String::new(), report, &suite, None);
        assert_eq!(matrix.keys[0], "p.C$D <init>()V Math 1");
        matrix.put_in(&mut suite);

        use MutantStatus::*;
        let mutants = suite.mutation.unwrap().mutants;
        let statuses: Vec<_> = mutants.iter().map(|mutant| mutant.status).collect();
        assert_eq!(statuses, [Killed, Unattributed, TimedOut, Unattributed, Survived]);
        assert_eq!((&*mutants[0].file, &*mutants[0].description), ("p/C.java", "a < b"));
        let kills =
            suite.tests.iter().flat_map(|test| test.kills.iter().map(|kill| (&*test.id, kill)));
        assert_eq!(kills.collect::<Vec<_>>(), [("p.A#a", 0)]);
    }

    #[test]
    fn a_sample_depends_on_the_seed_alone_and_favours_no_mutant() {
        let keys: Vec<String> = (0..20).map(|index| format!("p.C add(II)I Math {index}")).collect();
        let reversed = keys.iter().rev().cloned().collect();
        assert_eq!(sample(keys.clone(), 5, 7), sample(reversed, 5, 7));

        let mut drawn: BTreeMap<String, u32> = BTreeMap::new();
        (0..2000)
            .flat_map(|seed| sample(keys.clone(), 5, seed))
            .for_each(|key| *drawn.entry(key).or_default() += 1);
        // Each is drawn 500 times on average, with a standard deviation of 19.
        assert!(
            drawn.len() == 20 && drawn.values().all(|times| (420..580).contains(times)),
            "{drawn:?}"
        );
    }
}
