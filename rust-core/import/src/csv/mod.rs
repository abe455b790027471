//! Coverage as a table: a row for each test and requirement, or a matrix with a row for each test.

mod long;
mod matrix;

use std::path::Path;

use super::sheet::{Sheet, key};
use super::{Draft, Error, in_millis};
use tsr_base::words::{shortened, some_of};
use tsr_suite::suite::limits;

const TEST: &[&str] =
    &["test", "testid", "testname", "testcase", "testmethod", "tests", "id", "name"];
/// The last two of [`TEST`] also head the lines of details that exports put above a table.
const SURE_TEST_NAMES: usize = TEST.len() - 2;
const MILLIS: &[&str] = &["millis", "milliseconds", "ms", "timems", "durationms", "durationmillis"];
const SECONDS: &[&str] =
    &["seconds", "times", "timesec", "timeseconds", "durations", "durationseconds"];
const TIME: &[&str] = &["time", "duration", "runtime"];
const EXPECTED: &str =
    "the columns \"test\" and \"requirement\", or \"test\" and a column for each requirement";

pub fn read(path: &Path, draft: &mut Draft) -> Result<(), Error> {
    let sheet = Sheet::open(path, EXPECTED, header_rank)?;
    let test = match sheet.column(TEST)? {
        Some(column) => column,
        None => sheet.header().iter().position(|name| !name.is_empty()).unwrap_or(1).max(1) - 1,
    };
    let time = time_column(&sheet, draft)?;
    let long_form = long::Columns::find(&sheet)?;
    let requirement = long_form.as_ref().map(|columns| columns.requirement);
    let mut table = Table { sheet, test, time, requirement };
    let mut unread = match long_form {
        Some(columns) => long::read(&mut table, &columns, draft)?,
        None => matrix::read(&mut table, draft)?,
    };
    unread.retain(|&column| table.is_free(column));
    if !unread.is_empty() {
        let names = unread.iter().map(|&c| format!("\"{}\"", shortened(&table.sheet.header()[c])));
        draft.notes.push(format!("columns left unread: {}", some_of(names)));
    }
    Ok(())
}

fn header_rank(keys: &[String]) -> usize {
    let has = |names: &[&str]| keys.iter().any(|key| names.contains(&key.as_str()));
    let named = keys.iter().filter(|key| !key.is_empty()).count();
    let first = keys.iter().take_while(|key| key.is_empty()).count();
    match named {
        0 | 1 => 0,
        _ if has(TEST) && has(long::REQUIREMENT) => 4,
        _ if has(&TEST[..SURE_TEST_NAMES]) => 3,
        _ if has(TEST) => 2,
        // A matrix with an empty corner, as pandas and R write it.
        _ => usize::from(first == 1 && keys[1..=named].iter().all(|key| !key.is_empty())),
    }
}

/// The column of times, and the milliseconds in its unit.
fn time_column(sheet: &Sheet, draft: &mut Draft) -> Result<Option<(usize, f64)>, Error> {
    // "Time (s)" has the key of "times", which states no unit.
    let plural = |&column: &usize| sheet.header()[column].chars().all(char::is_alphabetic);
    let unsure = |column: &usize| plural(column) && key(&sheet.header()[*column]) != "seconds";
    if let Some(column) = sheet.column(MILLIS)? {
        return Ok(Some((column, 1.0)));
    }
    let seconds = sheet.column(SECONDS)?;
    if let Some(column) = seconds.filter(|column| !unsure(column)) {
        return Ok(Some((column, 1e3)));
    }
    let column = sheet.column(TIME)?.or(seconds);
    draft.notes.extend(column.map(|column| {
        let name = shortened(&sheet.header()[column]);
        format!("\"{name}\" is taken as milliseconds; name the column \"seconds\" if it is not")
    }));
    Ok(column.map(|column| (column, 1.0)))
}

/// What both forms share: a test, and perhaps its time, on every row.
struct Table {
    sheet: Sheet,
    test: usize,
    time: Option<(usize, f64)>,
    /// Its column, in the long form.
    requirement: Option<usize>,
}

impl Table {
    /// Whether a column is named, and is neither the test's nor the time's.
    fn is_free(&self, column: usize) -> bool {
        let time = self.time.map(|(time, _)| time);
        column != self.test && Some(column) != time && !self.sheet.header()[column].is_empty()
    }

    /// A test may be called `sum`, but then it has a requirement where a row of totals has a count.
    fn is_at_totals(&self) -> bool {
        let id = self.sheet.text(self.test);
        let mut cells = (0..self.sheet.header().len()).map(|column| self.sheet.text(column));
        let label = if id.is_empty() { cells.find(|it| !it.is_empty()).unwrap_or("") } else { id };
        let names_one = |column| self.sheet.text(column).starts_with(char::is_alphabetic);
        ["total", "totals", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word))
            && (id.is_empty() || !self.requirement.is_some_and(names_one))
    }

    /// Moves to the next row, and returns its test.
    fn next_test(&mut self, draft: &mut Draft) -> Result<Option<usize>, Error> {
        while self.sheet.advance()? {
            let id = self.sheet.text(self.test);
            if self.is_at_totals() {
                draft
                    .notes
                    .push(format!("line {} is left out as a row of totals", self.sheet.line()));
                continue;
            }
            if id.is_empty() {
                return Err(self.sheet.error("the row names no test; add its name, or remove it"));
            }
            let test = draft.test(id)?;
            self.read_time(draft.millis(test))?;
            return Ok(Some(test));
        }
        Ok(None)
    }

    fn read_time(&mut self, known: &mut Option<f64>) -> Result<(), Error> {
        let Some((column, unit)) = self.time else { return Ok(()) };
        let Some(time) = self.sheet.number(column)? else { return Ok(()) };
        let millis = in_millis(time, unit);
        let problem = if time < 0.0 {
            "is a negative time; give one from 0"
        } else if millis > limits::MILLIS {
            "is an impossible time; give one up to 1e15 ms"
        } else if *known.get_or_insert(millis) != millis {
            "differs from this test's time on an earlier row; give each test one time"
        } else {
            return Ok(());
        };
        Err(self.sheet.cell_error(column, problem))
    }
}

/// Whether a cell says yes or no; `None` if it says neither.
fn mark(text: &str) -> Option<bool> {
    let among = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    match text {
        "1" => Some(true),
        "0" | "" => Some(false),
        _ if among(&["x", "true", "yes"]) => Some(true),
        _ if among(&["-", "false", "no"]) => Some(false),
        _ => match text.replace(',', ".").parse::<f64>() {
            Ok(1.0) => Some(true),
            Ok(0.0) => Some(false),
            _ => None,
        },
    }
}
