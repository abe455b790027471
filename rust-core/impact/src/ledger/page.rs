//! One file of a ledger. A page stands alone, so that any set of pages is a ledger.

use std::ops::Index;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{InputId, InputSet, SetId};
use crate::input::Input;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub inputs: Vec<Input>,
    /// Records share these, as the tests of a class share its set-up.
    pub sets: Vec<InputSet>,
    /// By test id.
    pub tests: Vec<Record<Ran>>,
    /// By top-level class.
    pub rosters: Vec<Record<Roster>>,
    /// By the id of a dropped test: the code of the kept tests that stood in for it. Also the
    /// proofs that [a driver](crate::drivers) still stands by.
    pub stand_ins: Vec<Record<()>>,
    pub losses: Vec<Loss>,
}

/// A fact, and the inputs on which it was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record<T> {
    pub name: String,
    pub sets: Vec<SetId>,
    /// Milliseconds since 1970.
    pub written: u64,
    pub fact: T,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    #[default]
    Passed,
    Failed,
    /// Its build failed in a way that no test's failure explains, so this test may be the cause.
    Unconfirmed,
}

/// How a test ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ran {
    pub outcome: Outcome,
    pub millis: f32,
    /// The set-up of its class, which its classmates share.
    pub setup_millis: f32,
    /// The contexts that it uses, each with the time of its start, which neither of those includes.
    pub contexts: Vec<(String, f32)>,
    pub invocations: u32,
    /// The class whose shard runs it, if that is not its own.
    pub owner: Option<String>,
    /// Tests of one group run together.
    pub group: Option<String>,
    pub tags: Vec<String>,
    /// Whether it runs whenever anything of its class does.
    pub unaddressable: bool,
    /// Whether it has ended one way with the tests that it shares something with, and the other
    /// way without them.
    pub needs_neighbours: bool,
}

/// What the test framework found in a class.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub tests: Vec<String>,
    /// Methods that look like tests, but that the build does not run.
    pub passed_over: Vec<String>,
}

/// A page that could not be read. It may have held a failure, so no earlier pass counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Loss {
    pub file: String,
    /// Milliseconds since 1970.
    pub noticed: u64,
}

impl Ran {
    pub fn passed(&self) -> bool {
        self.outcome == Outcome::Passed
    }

    pub fn failed(&self) -> bool {
        self.outcome == Outcome::Failed
    }
}

impl Page {
    pub fn is_empty(&self) -> bool {
        self.tests.is_empty() && self.rosters.is_empty() && self.stand_ins.is_empty()
    }

    /// Whether every position in it is in range.
    pub fn is_sound(&self) -> bool {
        let sets = (self.tests.iter().map(|record| &record.sets))
            .chain(self.rosters.iter().map(|record| &record.sets))
            .chain(self.stand_ins.iter().map(|record| &record.sets));
        let last_inputs = self.sets.par_iter().filter_map(|set| set.0.max());
        sets.flatten().all(|set| set.position() < self.sets.len())
            && last_inputs.all(|input| (input as usize) < self.inputs.len())
    }

    pub fn inputs_of<'a, T>(&'a self, record: &'a Record<T>) -> impl Iterator<Item = &'a Input> {
        record.sets.iter().flat_map(|&set| self[set].ids()).map(|input| &self[input])
    }

    /// Those of its inputs that are `wanted`.
    pub fn select(&self, wanted: impl Fn(&Input) -> bool + Sync) -> InputSet {
        let found = self.inputs.par_iter().enumerate().filter(|(_, input)| wanted(input));
        found.map(|(at, _)| InputId(at as u32)).collect::<Vec<_>>().into_iter().collect()
    }

    pub fn union(&self, sets: impl IntoIterator<Item = SetId>) -> InputSet {
        InputSet::union(sets.into_iter().map(|set| &self[set]))
    }
}

impl Index<InputId> for Page {
    type Output = Input;

    fn index(&self, input: InputId) -> &Input {
        &self.inputs[input.0 as usize]
    }
}

impl Index<SetId> for Page {
    type Output = InputSet;

    fn index(&self, set: SetId) -> &InputSet {
        &self.sets[set.position()]
    }
}
