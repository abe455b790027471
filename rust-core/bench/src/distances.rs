//! What vector instructions and a second thread gain.

use std::hint::black_box;

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tsr_reduce::Suite;
use tsr_reduce::bits::{InstructionSet, Plane};
use tsr_reduce::cluster::{self, Distances, Measure, SuiteDistances, Sums};

use crate::timing::{Seconds, compare, on_threads};

pub fn kernel() -> Result<()> {
    const ROWS: usize = 4_000;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let words: Vec<u32> = (0..24 * ROWS).map(|_| random.random()).collect();
    let planes: Vec<_> = words.chunks(ROWS).map(|words| Plane { mask: words[0], words }).collect();
    let count = |set: InstructionSet| {
        let mut counts = vec![0; ROWS];
        (0..ROWS).for_each(|_| set.add_shared(black_box(&mut counts), &planes, 0));
        Ok(())
    };
    println!("\n{ROWS} random rows of {} bits", 32 * planes.len());
    let times = InstructionSet::available().map(|set| (set.name(), on_threads(1, || count(set))));
    compare("shared bits of all pairs", times)
}

pub fn instruction_sets(suite: &Suite) -> Result<()> {
    let time = |set| all_rows(SuiteDistances::new(suite, Measure::Cosine)?.with_instructions(set));
    compare("cosine distances", InstructionSet::available().map(|set| (set.name(), time(set))))
}

pub fn threads(suite: &Suite) -> Result<()> {
    let tree = |threads| {
        on_threads(threads, || Ok(cluster::dendrogram(suite, Measure::Cosine).map(drop)?))
    };
    compare("cosine tree", [("1 thread", tree(1)), ("2 threads", tree(2))])
}

fn all_rows(distances: SuiteDistances) -> Result<Seconds> {
    let points = distances.weights().len() as u32;
    let (mut sums, mut row) = (Sums::new(distances)?, Vec::new());
    on_threads(1, || {
        (0..points).for_each(|point| sums.fill(black_box(&mut row), &[point]));
        Ok(())
    })
}
