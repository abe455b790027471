//! A row for each test and requirement.

use std::collections::HashMap;

use super::{Draft, Error, Sheet, Table, key, mark};
use tsr_base::words::shortened;

pub const REQUIREMENT: &[&str] = &[
    "requirement",
    "requirementid",
    "requirements",
    "covers",
    "line",
    "linenumber",
    "statement",
    "branch",
    "probe",
];
const FILE: &[&str] = &["file", "filename", "sourcefile", "path", "class", "classname"];
const FAULT: &[&str] = &["fault", "faults", "mutant", "mutants", "kills"];
const COVERED: &[&str] = &["covered", "hits"];

pub struct Columns {
    pub requirement: usize,
    /// What the requirement is a part of, as a line is of a file.
    file: Option<usize>,
    fault: Option<usize>,
    covered: Option<usize>,
}

impl Columns {
    /// `None` if the table is not in this form.
    pub fn find(sheet: &Sheet) -> Result<Option<Columns>, Error> {
        let Some(requirement) = sheet.column(REQUIREMENT)? else { return Ok(None) };
        let (file, fault) = (sheet.column(FILE)?, sheet.column(FAULT)?);
        Ok(Some(Columns { requirement, file, fault, covered: sheet.column(COVERED)? }))
    }
}

/// Returns the columns that it did not read.
pub fn read(table: &mut Table, columns: &Columns, draft: &mut Draft) -> Result<Vec<usize>, Error> {
    let mut spellings = Spellings::default();
    while let Some(test) = table.next_test(draft)? {
        spellings.add(test, table.sheet.text(table.test));
        for column in [Some(columns.requirement), columns.fault].into_iter().flatten() {
            check_single(&table.sheet, column)?;
        }
        let covered = is_covered(&mut table.sheet, columns.covered)?;
        let text = |column: Option<usize>| column.map_or("", |column| table.sheet.text(column));
        match (text(columns.file), table.sheet.text(columns.requirement)) {
            (_, "") => {}
            _ if !covered => {}
            ("", requirement) => draft.cover(test, requirement)?,
            (file, part) if draft.admits_code(file) => {
                draft.cover_admitted(test, &format!("{file}:{part}"))?;
            }
            _ => {}
        }
        if !text(columns.fault).is_empty() {
            draft.kill(test, text(columns.fault))?;
        }
    }
    draft.notes.extend(spellings.note);
    let read = [Some(columns.requirement), columns.file, columns.fault, columns.covered];
    Ok((0..table.sheet.header().len()).filter(|&column| !read.contains(&Some(column))).collect())
}

/// A name that is typed on many rows may be typed in two ways, and so make two tests of one.
#[derive(Default)]
struct Spellings {
    by_key: HashMap<String, String>,
    note: Option<String>,
}

impl Spellings {
    fn add(&mut self, test: usize, id: &str) {
        if test == self.by_key.len() && self.note.is_none() {
            self.note = self.by_key.insert(key(id), shortened(id)).map(|other| {
                let id = shortened(id);
                format!("\"{other}\" and \"{id}\" are taken as two tests; spell them alike if not")
            });
        }
    }
}

/// Under a plural such as "covers", `1 2 3` may be a list, and must not pass for one name.
fn check_single(sheet: &Sheet, column: usize) -> Result<(), Error> {
    let plural = sheet.header()[column].ends_with(['s', 'S']);
    if plural && sheet.text(column).contains([' ', ',', ';', '|']) {
        let problem = "may be a list; give each item a row, or if it is one name, call the column \
                       \"requirement\" or \"fault\"";
        return Err(sheet.cell_error(column, problem));
    }
    Ok(())
}

fn is_covered(sheet: &mut Sheet, column: Option<usize>) -> Result<bool, Error> {
    let Some(column) = column else { return Ok(true) };
    match mark(sheet.text(column)) {
        Some(covered) => Ok(covered),
        None => Ok(sheet.number(column)? > Some(0.0)),
    }
}
