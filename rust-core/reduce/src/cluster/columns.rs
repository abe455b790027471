//! Collapses the requirements that exactly the same rows cover into one weighted column.
//!
//! A method's lines mostly run together, as does a framework's start-up, so this shrinks the rows
//! severalfold and makes a dense suite a sparse one.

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
        let mut classes = Classes::new(used.count)?;
        for row in rows {
            classes.split(used.renumbered(row));
        }
        let (mut weights, mut frequencies) = (Vec::new(), Vec::new());
        let mut firsts = memory::filled((0, 0), used.count)?;
        for (first, positions) in firsts.iter_mut().zip(classes.positions.chunks(32)) {
            first.1 = weights.len() as u32;
            for (bit, position) in positions.iter().enumerate() {
                let class = std::mem::take(&mut classes.classes[position.class as usize]);
                if class.rows > 0 {
                    first.0 |= 1 << bit;
                    weights.push(class.weight);
                    frequencies.push(class.rows);
                }
            }
        }
        Ok(Columns { weights, frequencies, used, firsts })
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

/// Starts as one class, which each row splits into what it covers and what it doesn't.
struct Classes {
    classes: Vec<Class>,
    positions: Vec<Position>,
    /// What the row at hand covers: for each class in each word, the class and those bits.
    covered: Vec<(u32, Word)>,
}

#[derive(Clone, Copy, Default)]
struct Class {
    weight: u32,
    /// How many rows cover it.
    rows: u32,
    /// How many of its requirements the row at hand covers, and the class that they go to.
    hits: u32,
    heir: u32,
}

#[derive(Clone, Copy)]
struct Position {
    class: u32,
    /// The bits of its word that are in the same class, and so are handled in one step.
    mates: u32,
}

impl Classes {
    fn new(words: usize) -> Result<Self, Error> {
        let mut classes = memory::with_capacity(32 * words + 1)?;
        classes.push(Class { weight: 32 * words as u32, ..Class::default() });
        let positions = memory::filled(Position { class: 0, mates: u32::MAX }, 32 * words)?;
        Ok(Classes { classes, positions, covered: Vec::new() })
    }

    fn split(&mut self, row: impl Iterator<Item = Word>) {
        for Word { index, mut bits } in row {
            while bits != 0 {
                let Position { class, mates } =
                    self.positions[(32 * index + bits.trailing_zeros()) as usize];
                self.classes[class as usize].hits += (bits & mates).count_ones();
                self.covered.push((class, Word { index, bits: bits & mates }));
                bits &= !mates;
            }
        }
        for (number, word) in self.covered.drain(..) {
            let fresh = self.classes.len() as u32;
            let class = &mut self.classes[number as usize];
            let (weight, rows) = (std::mem::take(&mut class.hits), class.rows + 1);
            if weight == class.weight {
                (class.heir, class.rows) = (number, rows);
            } else if weight > 0 {
                (class.heir, class.weight) = (fresh, class.weight - weight);
                self.classes.push(Class { weight, rows, ..Class::default() });
            }
            let heir = self.classes[number as usize].heir;
            if heir != number {
                let positions = &mut self.positions[32 * word.index as usize..][..32];
                let left = positions[word.bits.trailing_zeros() as usize].mates & !word.bits;
                for (class, mates) in [(heir, word.bits), (number, left)] {
                    for bit in (Word { bits: mates, ..word }).ones() {
                        positions[bit as usize] = Position { class, mates };
                    }
                }
            }
        }
    }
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
