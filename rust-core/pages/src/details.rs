//! What is known of a reduced suite, as the parts of a page take it.

use tsr_suite::faults::Faults;
use tsr_suite::figures::Figures;
use tsr_suite::tree::Tree;

use crate::html::{self, Clustering, LostMutant, Merge};

impl From<Figures> for html::Figures {
    fn from(Figures { rs, rt, rc, rf }: Figures) -> Self {
        html::Figures { tests_dropped: rs, time_saved: rt, coverage_lost: rc, faults_lost: rf }
    }
}

pub fn lost_mutants(faults: &Faults, lost: &[usize]) -> Vec<LostMutant> {
    let mutants = lost.iter().map(|&index| faults.killed[index].clone());
    mutants
        .map(|it| LostMutant { place: it.place, description: it.description, killer: it.killer })
        .collect()
}

pub fn clustering(tree: &Tree) -> Clustering {
    Clustering {
        measure: tree.measure.clone(),
        merges: tree
            .merges
            .iter()
            .map(|&(left, right, height)| Merge { left, right, height })
            .collect(),
        cut: tree.cut,
        levels: tree.levels.iter().map(|&(cut, figures)| (cut, figures.into())).collect(),
    }
}
