//! Numbers requirements or faults that are known by name.
//!
//! Names are put in natural order, `A.java:9` before `A.java:10`. That is program order where the
//! names tell it, and does not depend on the order of the rows that they came from.

use std::cmp::Ordering;

use indexmap::IndexSet;

#[derive(Default)]
pub struct Labels(IndexSet<String>);

impl Labels {
    /// A provisional number, the same for every mention of `label`.
    pub fn number(&mut self, label: &str) -> u32 {
        self.0.get_index_of(label).unwrap_or_else(|| self.0.insert_full(label.into()).0) as u32
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The labels in order, and for each provisional number the final one.
    pub fn sorted(self) -> (Vec<String>, Vec<u32>) {
        let mut labels: Vec<(String, u32)> = self.0.into_iter().zip(0..).collect();
        labels.sort_unstable_by(|a, b| natural_order(&a.0, &b.0));
        let mut places = vec![0; labels.len()];
        for ((_, provisional), place) in labels.iter().zip(0..) {
            places[*provisional as usize] = place;
        }
        (labels.into_iter().map(|(label, _)| label).collect(), places)
    }
}

fn natural_order(a: &str, b: &str) -> Ordering {
    // Of two runs of digits, the longer is the larger number. Any other byte is a run of its own.
    fn runs(label: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = label.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run))
    }
    runs(a).cmp(runs(b))
}
