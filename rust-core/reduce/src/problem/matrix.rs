//! A suite's coverage as lists of weighted columns, and the same lists read the other way.

use rayon::prelude::*;

use crate::bits::InstructionSet;
use crate::cluster::columns::Columns;
use crate::{Row, Suite, cluster};

pub(crate) struct Matrix {
    /// Each test's columns, ascending.
    pub rows: Vec<Vec<u32>>,
    /// How many requirements each column stands for.
    pub weights: Vec<u32>,
}

impl Matrix {
    pub fn of(suite: &Suite) -> Result<Matrix, cluster::Error> {
        let covers: Vec<Row> = suite.tests.iter().map(|test| test.covers.clone()).collect();
        let columns = Columns::of(&covers)?;
        let row = |covers| {
            let mut row = cluster::memory::with_capacity(columns.count_in(covers))?;
            InstructionSet::fastest().run(
                #[inline(always)]
                || columns.of_row(covers).for_each(|column| row.push(column)),
            );
            Ok(row)
        };
        let rows = covers.par_iter().map(row).collect::<Result<_, _>>()?;
        Ok(Matrix { rows, weights: columns.weights })
    }
}

/// For each of `width` columns, the rows that have it, in the order given.
pub(crate) fn transpose<'a>(
    rows: impl IntoIterator<Item = (usize, &'a [u32])>,
    width: usize,
) -> Vec<Vec<u32>> {
    let mut columns = vec![Vec::new(); width];
    for (number, row) in rows {
        for &column in row {
            columns[column as usize].push(number as u32);
        }
    }
    columns
}
