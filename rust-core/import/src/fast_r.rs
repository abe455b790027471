//! FAST-R: line n lists what test n covers. Its faults are in a file beside it.

use std::path::Path;

use super::lines::{self, at_line};
use super::{Draft, Error, Inputs, pickle};
use tsr_base::words::shortened;

pub fn read(inputs: &mut Inputs, draft: &mut Draft) -> Result<(), Error> {
    let path = inputs.only("-line.txt")?;
    lines::for_each(&path, |number, line| {
        let test = draft.test(&number.to_string())?;
        line.split_whitespace().try_for_each(|token| {
            if token.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
                return draft.cover(test, token);
            }
            let problem = format!(
                "\"{}\" is not a number; import a -line, -branch or -function file",
                shortened(token)
            );
            Err(at_line(&path, number, problem))
        })
    })?;
    if let Some(faults) = inputs.beside(&path, "fault_matrix_key_tc.pickle") {
        draft.notes.push(format!("faults are from {}", faults.display()));
        pickle::read_lists(&faults, |line, test, fault| kill(draft, &faults, line, test, fault))?;
    } else if let Some(faults) = inputs.beside(&path, "fault_matrix.txt") {
        // A Java subject has one fault, and this file lists the tests that find it.
        draft.notes.push(format!("the fault is from {}", faults.display()));
        lines::for_each(&faults, |line, tests| {
            tests.split_whitespace().try_for_each(|test| kill(draft, &faults, line, test, "1"))
        })?;
    }
    Ok(())
}

fn kill(draft: &mut Draft, path: &Path, line: u64, test: &str, fault: &str) -> Result<(), Error> {
    match draft.find(test) {
        Some(test) => draft.kill(test, fault),
        None => {
            let problem = format!(
                "there is no test \"{}\", since the coverage file numbers its tests from 1 to {}; \
                 check that both files are whole, and of the same subject",
                shortened(test),
                draft.test_count()
            );
            Err(at_line(path, line, problem))
        }
    }
}
