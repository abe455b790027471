//! A row for each test, a column for each requirement or fault, and 0 or 1 where they meet.

use std::collections::HashSet;

use super::{Draft, Error, Table, mark};
use tsr_base::words::shortened;

struct Column {
    index: usize,
    fault: Option<String>,
    /// Whether some cell holds a mark.
    marked: bool,
    /// The first cell that holds something else. A column of only such cells is not coverage.
    stray: Option<Error>,
}

/// Returns the columns that it did not read.
pub fn read(table: &mut Table, draft: &mut Draft) -> Result<Vec<usize>, Error> {
    let mut columns = columns(table)?;
    let mut lines = Vec::new();
    while let Some(test) = table.next_test(draft)? {
        let sheet = &table.sheet;
        if let Some(first) = lines.get(test) {
            let id = shortened(sheet.text(table.test));
            return Err(sheet.error(format!(
                "the duplicate id \"{id}\" is on line {first} too; give each test one row, or \
                 name a column \"requirement\" if each row holds one"
            )));
        }
        lines.push(sheet.line());
        for column in &mut columns {
            let text = sheet.text(column.index);
            match (mark(text), &column.fault) {
                (Some(true), Some(fault)) => draft.kill(test, fault)?,
                (Some(true), None) => draft.cover(test, &sheet.header()[column.index])?,
                (None, _) if column.stray.is_none() => {
                    let problem = "is neither 0 nor 1; correct it, or remove the column";
                    column.stray = Some(sheet.cell_error(column.index, problem));
                }
                _ => {}
            }
            column.marked |= !text.is_empty() && mark(text).is_some();
            if let Some(error) = column.stray.take_if(|_| column.marked) {
                return Err(error);
            }
        }
    }
    for column in columns.iter().filter(|column| column.marked) {
        match &column.fault {
            Some(fault) => draft.list_fault(fault),
            None => draft.list_requirement(&table.sheet.header()[column.index]),
        }
    }
    Ok(columns.iter().filter(|column| column.stray.is_some()).map(|column| column.index).collect())
}

fn columns(table: &Table) -> Result<Vec<Column>, Error> {
    let mut names = HashSet::new();
    let header = table.sheet.header().iter().enumerate();
    let columns = header.filter(|&(index, _)| table.is_free(index)).map(|(index, name)| {
        if !names.insert(name) {
            let name = shortened(name);
            return Err(table
                .sheet
                .error(format!("several columns are named \"{name}\"; keep one")));
        }
        Ok(Column { index, fault: fault_name(name), marked: false, stray: None })
    });
    columns.collect()
}

/// The fault that a column such as `fault:overflow`, `Fault 3` or `mutant_17` stands for.
fn fault_name(column: &str) -> Option<String> {
    let rest = ["fault", "mutant"].into_iter().find_map(|word| {
        let (start, rest) = column.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    })?;
    let number = rest.trim_start_matches([' ', '_', '-']);
    let numbered = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    rest.strip_prefix(':').map(str::trim).or(numbered.then_some(number)).map(String::from)
}
