//! Packs rows into as few words as still give the size of every intersection.
//!
//! A bit has no weight, but a word can: a column gets, for each digit of its weight in base 4, that
//! many bits in words that count for the digit's place. Common columns are packed apart from rare
//! ones, since the index stores them differently.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::columns::Columns;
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
    // A column's digits lie side by side, from `starts[column]` on.
    let mut starts = memory::with_capacity(columns.weights.len() + 1)?;
    let mut digits = 0;
    let mut groups: BTreeMap<(bool, u32), Vec<(usize, u32)>> = BTreeMap::new();
    for (&weight, &frequency) in columns.weights.iter().zip(&columns.frequencies) {
        starts.push(digits);
        let rare = (frequency as usize) * COMMON_ONE_IN < rows.len();
        for shift in (0..=weight.ilog2()).step_by(DIGIT_BITS as usize) {
            let digit = (weight >> shift) % (1 << DIGIT_BITS);
            if digit > 0 {
                groups.entry((rare, shift)).or_default().push((digits, digit));
                digits += 1;
            }
        }
    }
    starts.push(digits);

    let mut places = memory::filled(Word { index: 0, bits: 0 }, digits)?;
    let (mut shifts, mut common_words) = (Vec::new(), 0);
    for ((rare, shift), group) in groups {
        let mut taken = 32;
        for (place, digit) in group {
            if taken + digit > 32 {
                shifts.push(shift);
                common_words += usize::from(!rare);
                taken = 0;
            }
            places[place] =
                Word { index: shifts.len() as u32 - 1, bits: ((1 << digit) - 1) << taken };
            taken += digit;
        }
    }

    let repack = |gathered: &mut Vec<u32>, row: &Row| {
        let mut indices = Vec::new();
        columns.of_row(row).for_each(|column| {
            for place in &places[starts[column as usize]..starts[column as usize + 1]] {
                if gathered[place.index as usize] == 0 {
                    indices.push(place.index);
                }
                gathered[place.index as usize] |= place.bits;
            }
        });
        let take = |index| Word { index, bits: std::mem::take(&mut gathered[index as usize]) };
        Row::from_words(indices.into_iter().map(take).collect())
    };
    let rows =
        rows.par_iter().with_min_len(64).map_init(|| vec![0; shifts.len()], repack).collect();
    Ok(Packed { rows, shifts, common_words })
}
