//! Collapses tests that cover the same requirements into one weighted point.

use std::collections::HashMap;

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
        let mut points =
            Points { rows: vec![], weights: vec![], first_tests: vec![], of_test: vec![] };
        let mut seen = HashMap::with_capacity(suite.tests.len());
        for (number, test) in (0..).zip(&suite.tests) {
            let point = *seen.entry(&test.covers).or_insert_with(|| {
                points.rows.push(test.covers.clone());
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
