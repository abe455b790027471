//! Collapses the requirements that exactly the same rows cover into one weighted column.
//!
//! A method's lines mostly run together, as does a framework's start-up, so this shrinks the rows
//! severalfold and makes a dense suite a sparse one.

use foldhash::HashMap;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Error, memory};
use crate::Row;
use crate::row::Word;

/// Columns are numbered in the order of their first requirements. Uncovered ones are in none.
pub(crate) struct Columns {
    /// How many requirements each column stands for.
    pub weights: Vec<u32>,
    /// How many rows have each column.
    pub frequencies: Vec<u32>,
    used: UsedWords,
    /// By used word, the bits that are a column's first requirement, and the first such column.
    firsts: Vec<(u32, u32)>,
}

impl Columns {
    pub fn of(rows: &[Row]) -> Result<Self, Error> {
        let used = UsedWords::of(rows);
        let steps = signature_steps(rows, &used)?;
        let (mut weights, mut frequencies) = (Vec::new(), Vec::new());
        let mut firsts = memory::filled((0, 0), used.count)?;
        let mut known: HashMap<[u32; 3], u32> = HashMap::default();
        let (mut signature, mut column) = (0u128, 0);
        for (first, steps) in firsts.iter_mut().zip(steps.chunks(32)) {
            first.1 = weights.len() as u32;
            let full = Error::OutOfMemory { bytes: 32 * known.len() };
            known.try_reserve(32).map_err(|_| full)?;
            for (bit, &step) in steps.iter().enumerate() {
                signature = signature.wrapping_add(step);
                let [frequency, random @ ..] = [0, 32, 64, 96].map(|at| (signature >> at) as u32);
                if frequency == 0 {
                    continue;
                }
                if step != 0 {
                    column = *known.entry(random).or_insert_with(|| {
                        first.0 |= 1 << bit;
                        frequencies.push(frequency);
                        weights.push(0);
                        weights.len() as u32 - 1
                    });
                }
                weights[column as usize] += 1;
            }
        }
        Ok(Columns { weights, frequencies, used, firsts })
    }

    /// How many columns [`Self::of_row`] gives.
    pub fn count_in(&self, row: &Row) -> usize {
        let count = |word: Word| (word.bits & self.firsts[word.index as usize].0).count_ones();
        self.used.renumbered(row).map(count).sum::<u32>() as usize
    }

    /// The columns of one of the rows that were collapsed, ascending.
    pub fn of_row(&self, row: &Row) -> impl Iterator<Item = u32> {
        self.used.renumbered(row).flat_map(|word| {
            let (firsts, column) = self.firsts[word.index as usize];
            let ones = Word { bits: word.bits & firsts, ..word }.ones();
            ones.map(move |bit| column + ones_below(firsts, bit))
        })
    }
}

fn ones_below(bits: u32, bit: u32) -> u32 {
    (bits & !(u32::MAX << bit)).count_ones()
}

/// Numbers the words that some row has, so that uncovered stretches take next to no memory.
struct UsedWords {
    /// For each 32 words, which are used, and how many were before them.
    groups: Vec<(u32, u32)>,
    count: usize,
}

impl UsedWords {
    fn of(rows: &[Row]) -> Self {
        let last = rows.iter().filter_map(|row| Some(row.words().last()?.index)).max();
        let mut groups = vec![(0u32, 0); last.unwrap_or(0) as usize / 32 + 1];
        for word in rows.iter().flat_map(Row::words) {
            groups[word.index as usize / 32].0 |= 1 << (word.index % 32);
        }
        let mut count = 0;
        for (used, before) in &mut groups {
            *before = count;
            count += used.count_ones();
        }
        UsedWords { groups, count: count as usize }
    }

    fn renumbered(&self, row: &Row) -> impl Iterator<Item = Word> {
        row.words().iter().map(|word| {
            let (used, before) = self.groups[word.index as usize / 32];
            Word { index: before + ones_below(used, word.index % 32), bits: word.bits }
        })
    }
}

/// For each requirement, how its signature differs from that of the one before.
///
/// A signature sums the keys of the rows that cover a requirement. A key is 96 random bits above a
/// one, so the low bits count the rows, and two sets of rows agree in the rest once in 2⁹⁶ times.
/// Rows are made of runs, so only a run's two ends are touched.
fn signature_steps(rows: &[Row], used: &UsedWords) -> Result<Vec<u128>, Error> {
    let mut steps = memory::filled(0u128, 32 * used.count + 1)?;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for row in rows {
        let key = random.random::<u128>() << 32 | 1;
        for Word { index, bits } in used.renumbered(row) {
            let steps = &mut steps[32 * index as usize..][..33];
            let firsts = Word { index, bits: bits & !(bits << 1) }.ones();
            for (first, last) in firsts.zip(Word { index, bits: bits & !(bits >> 1) }.ones()) {
                steps[first as usize] = steps[first as usize].wrapping_add(key);
                steps[last as usize + 1] = steps[last as usize + 1].wrapping_sub(key);
            }
        }
    }
    Ok(steps)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::{Columns, Row};

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]

        #[test]
        fn a_column_is_the_requirements_that_the_same_rows_cover(
            rows in vec(vec((0..1200u32, 1..90u32), 0..4), 0..8),
        ) {
            let row = |runs: &Vec<_>| runs.iter().flat_map(|&(from, n)| from..from + n).collect();
            let rows: Vec<Row> = rows.iter().map(row).collect();
            let (mut patterns, mut weights) = (Vec::<Vec<bool>>::new(), Vec::new());
            for requirement in rows.iter().flat_map(Row::iter).collect::<Row>().iter() {
                let pattern = rows.iter().map(|row| row.contains(requirement)).collect();
                match patterns.iter().position(|known| *known == pattern) {
                    Some(column) => weights[column] += 1,
                    None => {
                        patterns.push(pattern);
                        weights.push(1);
                    }
                }
            }
            let columns = Columns::of(&rows).unwrap();
            prop_assert_eq!(&columns.weights, &weights);
            let frequencies = patterns.iter().map(|has| has.iter().map(|&has| u32::from(has)).sum::<u32>());
            prop_assert!(frequencies.eq(columns.frequencies.iter().copied()));
            for (number, row) in rows.iter().enumerate() {
                let expected = (0..patterns.len() as u32).filter(|&at| patterns[at as usize][number]);
                prop_assert!(columns.of_row(row).eq(expected));
            }
        }
    }
}
