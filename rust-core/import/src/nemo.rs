//! Nemo: `cov.info`, with `fault.info` and `rtime.info` beside it. A line is `test:values`.

use std::collections::HashMap;
use std::path::Path;

use super::lines::{self, at_line};
use super::{Draft, Error, Inputs};
use tsr_base::words::shortened;
use tsr_suite::suite::limits;

pub fn read(inputs: &mut Inputs, draft: &mut Draft) -> Result<(), Error> {
    let coverage = inputs.only("cov.info")?;
    for_each_test(&coverage, |_, id, requirements| {
        let test = draft.test(id)?;
        requirements.split_whitespace().try_for_each(|requirement| draft.cover(test, requirement))
    })?;
    let known = |draft: &Draft, path: &Path, line, id: &str| {
        draft.find(id).ok_or_else(|| {
            let (id, coverage) = (shortened(id), coverage.display());
            at_line(path, line, format!("the test \"{id}\" is not in {coverage}; add it there"))
        })
    };
    if let Some(path) = inputs.beside(&coverage, "fault.info") {
        draft.notes.push(format!("faults are from {}", path.display()));
        for_each_test(&path, |line, id, faults| {
            let test = known(draft, &path, line, id)?;
            faults.split_whitespace().try_for_each(|fault| draft.kill(test, fault))
        })?;
    }
    if let Some(path) = inputs.beside(&coverage, "rtime.info") {
        draft.notes.push(format!("times are from {}, taken as milliseconds", path.display()));
        for_each_test(&path, |line, id, time| {
            let test = known(draft, &path, line, id)?;
            let millis = time.parse().ok().filter(|time| (0.0..=limits::MILLIS).contains(time));
            *draft.millis(test) = Some(millis.ok_or_else(|| {
                let time = shortened(time);
                at_line(&path, line, format!("\"{time}\" is not a time; give a number from 0"))
            })?);
            Ok(())
        })?;
    }
    Ok(())
}

fn for_each_test(
    path: &Path,
    mut take: impl FnMut(u64, &str, &str) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut first_lines = HashMap::new();
    lines::for_each(path, |line, text| {
        let (id, values) = match text.split_once(':') {
            _ if text.is_empty() => return Ok(()),
            Some((id, values)) if !id.is_empty() => (id.trim_end(), values.trim_start()),
            _ => return Err(at_line(path, line, "no test is named; write lines such as t2:2 3")),
        };
        if let Some(first) = first_lines.insert(id.to_owned(), line) {
            let id = shortened(id);
            let problem =
                format!("the duplicate id \"{id}\" is on line {first} too; keep one line");
            return Err(at_line(path, line, problem));
        }
        take(line, id, values)
    })
}
