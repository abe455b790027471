//! One file of a ledger. A page stands alone, so that any set of pages is a ledger.

use roaring::RoaringBitmap;
use serde::{Deserialize, Serialize};

use crate::input::Input;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub inputs: Vec<Input>,
    /// Positions in `inputs`. Records share these, as the tests of a class share its set-up.
    pub sets: Vec<RoaringBitmap>,
    /// By test id.
    pub tests: Vec<Record<Ran>>,
    /// By top-level class.
    pub rosters: Vec<Record<Roster>>,
    /// By the id of a dropped test: the code of the kept tests that stood in for it.
    pub stand_ins: Vec<Record<()>>,
}

/// A fact, and the inputs on which it was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record<T> {
    pub name: String,
    /// Positions in [`Page::sets`].
    pub sets: Vec<u32>,
    /// Milliseconds since 1970. It says which record is the newest, never whether one holds.
    pub written: u64,
    pub fact: T,
}

/// How a test ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ran {
    pub failed: bool,
    pub millis: f32,
    /// The set-up of its class, which its classmates share.
    pub setup_millis: f32,
    pub invocations: u32,
    /// The class whose shard runs it, if that is not its own.
    pub owner: Option<String>,
    /// Tests of one group run together.
    pub group: Option<String>,
    pub tags: Vec<String>,
    /// Whether it runs whenever anything of its class does.
    pub unaddressable: bool,
    /// Whether some of its classmates were left out.
    pub partial: bool,
    /// Whether it has failed without its classmates and passed with them.
    pub needs_neighbours: bool,
}

/// What the test framework found in a class.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub tests: Vec<String>,
    /// Methods that look like tests, but that the build does not run.
    pub passed_over: Vec<String>,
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
        sets.flatten().all(|&set| (set as usize) < self.sets.len())
            && self
                .sets
                .iter()
                .filter_map(RoaringBitmap::max)
                .all(|input| (input as usize) < self.inputs.len())
    }

    pub fn inputs_of<'a, T>(&'a self, record: &'a Record<T>) -> impl Iterator<Item = &'a Input> {
        let positions = record.sets.iter().flat_map(|&set| &self.sets[set as usize]);
        positions.map(|input| &self.inputs[input as usize])
    }
}
