//! Collapses tests that cover the same requirements into one weighted point.

use foldhash::{HashMap, HashMapExt};

use crate::{Row, Suite};

/// Points are numbered in the order of their first tests.
pub struct Points {
    pub rows: Vec<Row>,
    /// How many tests each point stands for.
    pub weights: Vec<u32>,
    pub first_tests: Vec<u32>,
    pub of_test: Vec<u32>,
}

impl Points {
    pub fn of(suite: &Suite) -> Self {
        Self::of_rows(suite.tests.iter().map(|test| &test.covers))
    }

    /// Takes each test's row.
    pub fn of_rows<'a>(rows: impl ExactSizeIterator<Item = &'a Row>) -> Self {
        let mut points =
            Points { rows: vec![], weights: vec![], first_tests: vec![], of_test: vec![] };
        let mut seen = HashMap::with_capacity(rows.len());
        for (number, row) in (0..).zip(rows) {
            let point = *seen.entry(row).or_insert_with(|| {
                points.rows.push(row.clone());
                points.weights.push(0);
                points.first_tests.push(number);
                points.rows.len() as u32 - 1
            });
            points.weights[point as usize] += 1;
            points.of_test.push(point);
        }
        points
    }
}
