//! Merges requirements that exactly the same tests cover into one weighted column.
//!
//! A method's lines mostly run together, as does a framework's start-up, so this shrinks the
//! rows severalfold and makes a dense suite a sparse one.

use rayon::prelude::*;

use crate::Suite;

pub(crate) struct Columns {
    /// Each test's columns, ascending.
    pub rows: Vec<Vec<u32>>,
    /// How many requirements each column stands for.
    pub weights: Vec<u32>,
}

/// Requirements that no test so far tells apart.
#[derive(Clone, Copy, Default)]
struct Class {
    size: u32,
    /// How many of them the current test covers.
    hit: u32,
    /// Where those go.
    moves_to: u32,
}

impl Columns {
    pub fn of(suite: &Suite) -> Columns {
        let (class_of, classes) = classes(suite);
        // A class's first requirement stands for it; the others map to 0.
        let mut column_of = class_of;
        let mut weights = Vec::new();
        let mut sizes: Vec<u32> = classes.iter().map(|class| class.size).collect();
        for slot in column_of.iter_mut().filter(|class| **class != 0) {
            let size = std::mem::take(&mut sizes[*slot as usize]);
            *slot = 0;
            if size > 0 {
                weights.push(size);
                *slot = weights.len() as u32;
            }
        }
        let row = |test: &crate::Test| {
            test.covers.iter().filter_map(|r| column_of[r as usize].checked_sub(1)).collect()
        };
        Columns { rows: suite.tests.par_iter().map(row).collect(), weights }
    }
}

/// Splits the classes by each test in turn. Class 0 holds what no test covers.
fn classes(suite: &Suite) -> (Vec<u32>, Vec<Class>) {
    let mut class_of = vec![0u32; suite.requirements];
    let mut classes = vec![Class { size: u32::MAX, ..Class::default() }];
    let mut touched = Vec::new();
    for test in &suite.tests {
        test.covers.iter().for_each(|requirement| {
            let class = class_of[requirement as usize];
            if classes[class as usize].hit == 0 {
                touched.push(class);
            }
            classes[class as usize].hit += 1;
        });
        let before = classes.len();
        for class in touched.drain(..) {
            let Class { size, hit, .. } = classes[class as usize];
            classes[class as usize] = if hit == size {
                Class { size, hit: 0, moves_to: class }
            } else {
                classes.push(Class { size: hit, ..Class::default() });
                Class { size: size - hit, hit: 0, moves_to: classes.len() as u32 - 1 }
            };
        }
        if classes.len() > before {
            test.covers.iter().for_each(|requirement| {
                let class = &mut class_of[requirement as usize];
                *class = classes[*class as usize].moves_to;
            });
        }
    }
    (class_of, classes)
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
