//! Turns rows into the sets of their runs of one to four members, for the string kernel.
//!
//! Members are distinct, so no run occurs twice in a row, and the kernel is the cosine of these
//! sets.

use std::collections::HashMap;

use super::{Error, memory};
use crate::Row;

const LONGEST_RUN: usize = 4;

pub fn of(rows: &[Row]) -> Result<Vec<Row>, Error> {
    let mut runs = Runs { latest: vec![None], all: HashMap::new() };
    let mut grams = memory::with_capacity(rows.len())?;
    for row in rows {
        runs.reserve(row.len() * LONGEST_RUN)?;
        let mut found = memory::with_capacity(row.len() * LONGEST_RUN)?;
        // The runs that end at the previous member, from the shortest to the longest.
        let mut ending = [EMPTY_RUN; LONGEST_RUN + 1];
        for (position, member) in row.iter().enumerate() {
            let longest = LONGEST_RUN.min(position + 1);
            for length in (2..=longest).rev() {
                ending[length] = runs.extend(ending[length - 1], member);
            }
            ending[1] = runs.single(ending[1], member);
            found.extend(&ending[1..=longest]);
        }
        grams.push(found.into_iter().collect());
    }
    Ok(grams)
}

const EMPTY_RUN: u32 = 0;

/// Numbers runs as they first appear, which keeps those of one stretch of code together.
struct Runs {
    /// How each run last went on. Code mostly goes on the same way, which saves the hashing.
    latest: Vec<Option<Sequel>>,
    all: HashMap<(u32, u32), u32>,
}

#[derive(Clone, Copy)]
struct Sequel {
    member: u32,
    /// The run with `member` appended.
    run: u32,
    /// The run of `member` alone.
    single: u32,
}

impl Runs {
    fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let bytes = (self.latest.len() + more) * 2 * size_of::<Sequel>();
        let reserved = self.latest.try_reserve(more).and(self.all.try_reserve(more));
        reserved.map_err(|_| Error::OutOfMemory { bytes })
    }

    fn extend(&mut self, run: u32, member: u32) -> u32 {
        self.sequel(run, member).run
    }

    fn single(&mut self, previous: u32, member: u32) -> u32 {
        self.sequel(previous, member).single
    }

    fn sequel(&mut self, run: u32, member: u32) -> Sequel {
        if let Some(sequel) = self.latest[run as usize].filter(|sequel| sequel.member == member) {
            return sequel;
        }
        let mut number = |run| {
            *self.all.entry((run, member)).or_insert_with(|| {
                self.latest.push(None);
                self.latest.len() as u32 - 1
            })
        };
        let sequel = Sequel { member, run: number(run), single: number(EMPTY_RUN) };
        self.latest[run as usize] = Some(sequel);
        sequel
    }
}
