//! Packs rows into as few words as still give the size of every intersection.
//!
//! Requirements that the same rows cover collapse into one column with a weight. A bit has no
//! weight, but a word can: the column gets, for each digit of its weight in base 4, that many bits
//! in words that count for the digit's place. Common columns are packed apart from rare ones, since
//! the index stores them differently.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Error, memory};
use crate::Row;
use crate::row::Word;

/// A column is common if one row in so many has it.
const COMMON_ONE_IN: usize = 32;
const DIGIT_BITS: u32 = 2;

pub struct Packed {
    pub rows: Vec<Row>,
    /// A bit of word `i` stands for `2^shifts[i]` requirements.
    pub shifts: Vec<u32>,
    /// The words below this one hold the common columns, by ascending shift.
    pub common_words: usize,
}

pub fn pack(rows: &[Row]) -> Result<Packed, Error> {
    let columns = Columns::of(rows)?;
    let mut groups: BTreeMap<(bool, u32), Vec<(usize, u32)>> = BTreeMap::new();
    let mut packed = memory::filled(false, columns.classes.len())?;
    // One requirement of each column speaks for it, and only those are read again.
    let mut speakers = memory::filled(0u32, columns.used.len())?;
    for (position, &class) in columns.class_at.iter().enumerate() {
        let Class { weight, rows: frequency, .. } = columns.classes[class as usize];
        if frequency == 0 || std::mem::replace(&mut packed[class as usize], true) {
            continue;
        }
        speakers[position / 32] |= 1 << (position % 32);
        let rare = (frequency as usize) * COMMON_ONE_IN < rows.len();
        for shift in (0..=weight.ilog2()).step_by(DIGIT_BITS as usize) {
            let digit = (weight >> shift) % (1 << DIGIT_BITS);
            if digit > 0 {
                groups.entry((rare, shift)).or_default().push((class as usize, digit));
            }
        }
    }

    let mut places: Vec<Vec<Word>> = memory::filled(Vec::new(), columns.classes.len())?;
    let (mut shifts, mut common_words) = (Vec::new(), 0);
    for ((rare, shift), group) in groups {
        let mut taken = 32;
        for (class, digit) in group {
            if taken + digit > 32 {
                shifts.push(shift);
                common_words += usize::from(!rare);
                taken = 0;
            }
            let (index, bits) = (shifts.len() as u32 - 1, ((1 << digit) - 1) << taken);
            places[class].push(Word { index, bits });
            taken += digit;
        }
    }

    let repack = |gathered: &mut Vec<u32>, row: &Row| {
        let mut indices = Vec::new();
        for word in columns.renumbered(row) {
            for bit in (Word { bits: word.bits & speakers[word.index as usize], ..word }).ones() {
                for place in &places[columns.class_at[(word.index * 32 + bit) as usize] as usize] {
                    if gathered[place.index as usize] == 0 {
                        indices.push(place.index);
                    }
                    gathered[place.index as usize] |= place.bits;
                }
            }
        }
        let take = |index| Word { index, bits: std::mem::take(&mut gathered[index as usize]) };
        Row::from_words(indices.into_iter().map(take).collect())
    };
    let rows =
        rows.par_iter().with_min_len(64).map_init(|| vec![0; shifts.len()], repack).collect();
    Ok(Packed { rows, shifts, common_words })
}

/// The requirements, in classes that the same rows cover.
struct Columns {
    /// The words that some row has, ascending. Positions count along these alone.
    used: Vec<u32>,
    class_at: Vec<u32>,
    classes: Vec<Class>,
}

#[derive(Clone, Copy, Default)]
struct Class {
    /// How many requirements it has.
    weight: u32,
    /// How many rows cover it.
    rows: u32,
    /// How many of its requirements the row at hand covers, and the class that they go to.
    hits: u32,
    heir: u32,
}

impl Columns {
    /// Starts from one class, which each row splits into what it covers and what it doesn't.
    fn of(rows: &[Row]) -> Result<Self, Error> {
        let used: Row = rows
            .chunks(256)
            .map(|rows| rows.iter().flat_map(Row::words).map(|word| word.index).collect::<Row>())
            .flat_map(|indices| indices.iter().collect::<Vec<_>>())
            .collect();
        let positions = used.len() * 32;
        let mut columns = Columns {
            used: used.iter().collect(),
            class_at: memory::filled(0, positions)?,
            classes: memory::with_capacity(positions + 1)?,
        };
        columns.classes.push(Class { weight: positions as u32, ..Class::default() });
        let (mut covered, mut touched) = (Vec::new(), Vec::new());
        for row in rows {
            covered.clear();
            for word in columns.renumbered(row) {
                covered.extend(word.ones().map(|bit| (word.index * 32 + bit) as usize));
            }
            columns.split(&covered, &mut touched);
        }
        Ok(columns)
    }

    fn split(&mut self, covered: &[usize], touched: &mut Vec<u32>) {
        for run in covered.chunk_by(|&a, &b| self.class_at[a] == self.class_at[b]) {
            let class = self.class_at[run[0]];
            if self.classes[class as usize].hits == 0 {
                touched.push(class);
            }
            self.classes[class as usize].hits += run.len() as u32;
        }
        let before = self.classes.len();
        for number in touched.drain(..) {
            let fresh = self.classes.len() as u32;
            let class = &mut self.classes[number as usize];
            let (weight, rows) = (std::mem::take(&mut class.hits), class.rows + 1);
            if weight == class.weight {
                (class.heir, class.rows) = (number, rows);
            } else {
                (class.heir, class.weight) = (fresh, class.weight - weight);
                self.classes.push(Class { weight, rows, ..Class::default() });
            }
        }
        if self.classes.len() > before {
            for &position in covered {
                self.class_at[position] = self.classes[self.class_at[position] as usize].heir;
            }
        }
    }

    /// The row's words, numbered along `used`.
    fn renumbered(&self, row: &Row) -> impl Iterator<Item = Word> {
        let mut next = 0;
        row.words().iter().map(move |word| {
            if self.used[next] != word.index {
                next += self.used[next..].partition_point(|&index| index < word.index);
            }
            next += 1;
            Word { index: next as u32 - 1, bits: word.bits }
        })
    }
}
