//! A page that is being written, which holds each input and each set once.

use foldhash::HashMap;
use roaring::RoaringBitmap;

use super::{Page, Record};
use crate::input::{Input, mixed};

#[derive(Default)]
pub struct Draft {
    pub page: Page,
    inputs: HashMap<Input, u32>,
    sets: HashMap<u64, Vec<u32>>,
}

/// Copies records of one page into a draft.
pub struct Copier<'a, F> {
    from: &'a Page,
    wanted: F,
    inputs: Vec<Option<Option<u32>>>,
    sets: Vec<Option<u32>>,
}

impl Draft {
    pub fn input(&mut self, input: Input) -> u32 {
        *self.inputs.entry(input).or_insert_with_key(|input| {
            self.page.inputs.push(input.clone());
            self.page.inputs.len() as u32 - 1
        })
    }

    pub fn set(&mut self, set: RoaringBitmap) -> u32 {
        let sum = set.iter().map(u64::from).sum();
        let alike = self.sets.entry(mixed([set.len(), sum])).or_default();
        alike.iter().copied().find(|&at| self.page.sets[at as usize] == set).unwrap_or_else(|| {
            alike.push(self.page.sets.len() as u32);
            self.page.sets.push(set);
            self.page.sets.len() as u32 - 1
        })
    }

    pub fn set_of(&mut self, inputs: impl IntoIterator<Item = Input>) -> u32 {
        let set = inputs.into_iter().map(|input| self.input(input)).collect();
        self.set(set)
    }
}

/// The set of these positions, in its smallest form.
pub fn compressed(mut positions: Vec<u32>) -> RoaringBitmap {
    positions.sort_unstable();
    positions.dedup();
    let mut set = RoaringBitmap::from_sorted_iter(positions).expect("they were just sorted");
    set.optimize();
    set
}

impl<'a, F: Fn(&Input) -> bool> Copier<'a, F> {
    /// The copies have only the `wanted` inputs.
    pub fn new(from: &'a Page, wanted: F) -> Self {
        let (inputs, sets) = (vec![None; from.inputs.len()], vec![None; from.sets.len()]);
        Copier { from, wanted, inputs, sets }
    }

    pub fn copy<T: Clone>(&mut self, record: &Record<T>, draft: &mut Draft) -> Record<T> {
        let sets = record.sets.iter().map(|&set| self.set(set as usize, draft)).collect();
        Record { sets, ..record.clone() }
    }

    fn set(&mut self, set: usize, draft: &mut Draft) -> u32 {
        *self.sets[set].get_or_insert_with(|| {
            let copies = self.from.sets[set].iter().filter_map(|at| {
                let input = &self.from.inputs[at as usize];
                *self.inputs[at as usize]
                    .get_or_insert_with(|| (self.wanted)(input).then(|| draft.input(input.clone())))
            });
            let copies = compressed(copies.collect());
            draft.set(copies)
        })
    }
}
