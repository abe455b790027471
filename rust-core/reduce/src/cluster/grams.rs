//! Turns rows into the sets of their runs of one to four members, for the string kernel.
//!
//! Members are distinct, so no run occurs twice in a row, and the kernel is the cosine of these
//! sets.

use std::collections::HashMap;

use super::{Error, memory};
use crate::Row;

const LONGEST_RUN: usize = 4;

pub fn of(rows: &[Row]) -> Result<Vec<Row>, Error> {
    let mut runs = Runs { runs: vec![Run::default()], numbers: HashMap::new() };
    let mut grams = memory::with_capacity(rows.len())?;
    for row in rows {
        runs.reserve(row.len() * LONGEST_RUN)?;
        let mut found = memory::with_capacity(row.len() * LONGEST_RUN)?;
        // The runs that end at the previous member, from the shortest to the longest.
        let mut ending = [EMPTY_RUN; LONGEST_RUN + 1];
        for (position, member) in row.iter().enumerate() {
            let longest = LONGEST_RUN.min(position + 1);
            for length in (2.min(longest)..=longest).rev() {
                ending[length] = runs.extend(ending[length - 1], member);
            }
            ending[1] = runs.runs[ending[longest] as usize].last;
            found.extend(&ending[1..=longest]);
        }
        grams.push(found.into_iter().collect());
    }
    Ok(grams)
}

const EMPTY_RUN: u32 = 0;

/// Numbers runs as they first appear, which keeps those of one stretch of code together.
struct Runs {
    runs: Vec<Run>,
    /// By a run and the member that follows it.
    numbers: HashMap<(u32, u32), u32>,
}

#[derive(Clone, Copy, Default)]
struct Run {
    /// The run of its last member alone.
    last: u32,
    /// The member that last followed it, and the run that this made. Code mostly goes on the same
    /// way, which saves the hashing.
    sequel: Option<(u32, u32)>,
}

impl Runs {
    fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let bytes = (self.runs.len() + more) * 2 * size_of::<Run>();
        let reserved = self.runs.try_reserve(more).and(self.numbers.try_reserve(more));
        reserved.map_err(|_| Error::OutOfMemory { bytes })
    }

    fn extend(&mut self, run: u32, member: u32) -> u32 {
        match self.runs[run as usize].sequel {
            Some((latest, longer)) if latest == member => longer,
            _ => self.look_up(run, member),
        }
    }

    fn look_up(&mut self, run: u32, member: u32) -> u32 {
        let fresh = self.runs.len() as u32;
        let longer = *self.numbers.entry((run, member)).or_insert(fresh);
        if longer == fresh {
            self.runs.push(Run { last: fresh, sequel: None });
            if run != EMPTY_RUN {
                self.runs[fresh as usize].last = self.extend(EMPTY_RUN, member);
            }
        }
        self.runs[run as usize].sequel = Some((member, longer));
        longer
    }
}
