//! A page that is being written, which holds each input and each set once.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{InputId, InputSet, Page, Record, SetId};
use crate::input::{Input, mixed};

#[derive(Default)]
pub struct Draft {
    pub page: Page,
    /// With their hashes. The page alone holds their texts.
    inputs: HashTable<(u64, InputId)>,
    hasher: RandomState,
    /// By a hash of their content.
    sets: HashMap<u64, Vec<SetId>>,
}

/// Copies records of one page into a draft.
pub struct Copier<'a> {
    from: &'a Page,
    /// What an input becomes in the copy, if anything.
    rewrite: fn(&Input) -> Option<Input>,
    /// By position in `from`, once asked for.
    inputs: Vec<Option<Option<InputId>>>,
    sets: HashMap<SetId, SetId>,
}

impl Draft {
    pub fn input(&mut self, input: Input) -> InputId {
        let (hash, page) = (self.hasher.hash_one(&input), &mut self.page);
        let entry = self.inputs.entry(hash, |it| it.0 == hash && page[it.1] == input, |it| it.0);
        let new = || {
            page.inputs.push(input);
            (hash, InputId(page.inputs.len() as u32 - 1))
        };
        entry.or_insert_with(new).get().1
    }

    pub fn set(&mut self, mut set: InputSet) -> SetId {
        let sum = set.0.iter().map(u64::from).sum();
        let alike = self.sets.entry(mixed([set.count(), sum])).or_default();
        alike.iter().copied().find(|&known| self.page[known] == set).unwrap_or_else(|| {
            let new = SetId(self.page.sets.len() as u32);
            set.0.optimize();
            self.page.sets.push(set);
            alike.push(new);
            new
        })
    }

    pub fn set_of(&mut self, inputs: impl IntoIterator<Item = Input>) -> SetId {
        let set = inputs.into_iter().map(|input| self.input(input)).collect();
        self.set(set)
    }
}

impl<'a> Copier<'a> {
    pub fn new(from: &'a Page, rewrite: fn(&Input) -> Option<Input>) -> Self {
        Copier { from, rewrite, inputs: vec![None; from.inputs.len()], sets: HashMap::default() }
    }

    pub fn copy<T: Clone>(&mut self, record: &Record<T>, draft: &mut Draft) -> Record<T> {
        let sets = record.sets.iter().map(|&set| self.set(set, draft)).collect();
        Record { sets, ..record.clone() }
    }

    fn set(&mut self, set: SetId, draft: &mut Draft) -> SetId {
        *self.sets.entry(set).or_insert_with(|| {
            let copy = |input: InputId| {
                let rewritten = || Some(draft.input((self.rewrite)(&self.from[input])?));
                *self.inputs[input.0 as usize].get_or_insert_with(rewritten)
            };
            let copies = self.from[set].ids().filter_map(copy).collect();
            draft.set(copies)
        })
    }
}
