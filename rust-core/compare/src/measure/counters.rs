//! JaCoCo's counters and the mutation score of each class, for any set of probes and kills.

use std::collections::{BTreeSet, HashMap};

use tsr_base::words;
use tsr_reduce::Row;
use tsr_suite::suite::SuiteFile;

use crate::model::Counts;

/// The places in [`Counts`].
pub const BRANCHES: usize = 0;
pub const LINES: usize = 1;
pub const METHODS: usize = 2;
pub const MUTANTS: usize = 3;

pub struct Counters {
    /// Sorted by name, each with all that it has.
    pub classes: Vec<(String, Counts)>,
    /// The class and the counter of each branch, line and method.
    units: Vec<(usize, usize)>,
    /// The units that each probe proves to have run.
    proofs: Vec<Vec<usize>>,
    class_of_mutant: Vec<usize>,
}

impl Counters {
    pub fn new(file: &SuiteFile) -> Counters {
        let mutants = || file.mutation.iter().flat_map(|it| &it.mutants).map(|it| &it.class);
        let names: BTreeSet<_> = file.classes.iter().map(|it| &it.name).chain(mutants()).collect();
        let mut classes: Vec<_> = names.into_iter().map(|name| (name.clone(), [0; 4])).collect();
        let index_of = |name: &String| classes.partition_point(|(other, _)| other < name);

        let (mut units, mut proofs) = (Vec::new(), Vec::new());
        let (mut numbers, mut first_of_file) = (HashMap::new(), HashMap::new());
        for class in &file.classes {
            let index = index_of(&class.name);
            // A line that a class shares with one nested in it counts once, as in JaCoCo's totals.
            let source =
                *first_of_file.entry((class.sibling, class.source_path())).or_insert(index);
            for probe in &class.probes {
                let branches = probe.branches.iter().map(|&branch| (index, BRANCHES, branch));
                let lines = probe.lines.iter().map(|&line| (source, LINES, line));
                let keys = branches.chain(lines).chain([(index, METHODS, probe.method)]);
                let number = |key: (usize, usize, u32)| {
                    *numbers.entry(key).or_insert_with(|| {
                        units.push((index, key.1));
                        units.len() - 1
                    })
                };
                proofs.push(keys.map(number).collect());
            }
        }
        let class_of_mutant: Vec<usize> = mutants().map(index_of).collect();
        let all = units.iter().copied().chain(class_of_mutant.iter().map(|&it| (it, MUTANTS)));
        all.for_each(|(class, counter)| classes[class].1[counter] += 1);
        Counters { classes, units, proofs, class_of_mutant }
    }

    /// One for each of [`Self::classes`].
    pub fn count(&self, hit: &Row, killed: &Row) -> Vec<Counts> {
        let mut counts = vec![[0; 4]; self.classes.len()];
        let mut seen = vec![false; self.units.len()];
        for &unit in hit.iter().filter_map(|probe| self.proofs.get(probe as usize)).flatten() {
            let (class, counter) = self.units[unit];
            counts[class][counter] += u32::from(!std::mem::replace(&mut seen[unit], true));
        }
        for &class in killed.iter().filter_map(|it| self.class_of_mutant.get(it as usize)) {
            counts[class][MUTANTS] += 1;
        }
        counts
    }

    /// The percentage of these counters' units that `counts` reach.
    pub fn percent(&self, counts: &[Counts], counters: &[usize]) -> f64 {
        let sum = |class: &Counts| counters.iter().map(|&it| f64::from(class[it])).sum::<f64>();
        let whole: f64 = self.classes.iter().map(|(_, all)| sum(all)).sum();
        words::percent(counts.iter().map(sum).sum(), whole)
    }
}
