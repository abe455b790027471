//! Teamscale's testwise coverage. Version 1 names files within each test; version 2 lists them once.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Draft, Error, Inputs, in_millis, malformed};
use tsr_base::words::{counted, shortened};
use tsr_suite::suite::json::Document;
use tsr_suite::suite::limits;

#[derive(Deserialize)]
#[serde(expecting = "a testwise coverage report: an object with \"tests\"")]
struct Report {
    version: Option<u64>,
    #[serde(default)]
    files: Vec<ListedFile>,
    tests: Vec<Run>,
}

#[derive(Deserialize)]
struct ListedFile {
    path: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a test: an object with \"uniformPath\"")]
struct Run {
    uniform_path: String,
    /// In seconds.
    duration: Option<f64>,
    result: Option<String>,
    paths: Option<Vec<Folder>>,
    /// Lines, by index into [`Report::files`].
    coverage: Option<BTreeMap<usize, String>>,
}

#[derive(Deserialize)]
struct Folder {
    path: Option<String>,
    files: Vec<CoveredFile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CoveredFile {
    file_name: String,
    covered_lines: String,
}

pub fn read(inputs: &mut Inputs, draft: &mut Draft) -> Result<(), Error> {
    let (mut runs, mut not_passed) = (0, 0);
    // Teamscale's agent splits a large report into several files.
    for path in inputs.all(".json")? {
        let report: Report = Document::open(&path)?.parse()?;
        if let Some(found @ 3..) = report.version {
            return Err(Error::TeamscaleVersion { path, found });
        }
        for (index, run) in report.tests.iter().enumerate() {
            let place = || format!("at tests[{index}] (\"{}\")", shortened(&run.uniform_path));
            add(run, &report.files, draft, |problem| malformed(&path, place(), problem))?;
            not_passed += usize::from(run.result.as_ref().is_some_and(|result| result != "PASSED"));
        }
        runs += report.tests.len();
    }
    draft.note_joined(runs);
    if not_passed > 0 {
        let runs = counted(not_passed, "test run");
        draft.notes.push(format!("{runs} did not pass, so the coverage may be incomplete"));
    }
    Ok(())
}

fn add(
    run: &Run,
    files: &[ListedFile],
    draft: &mut Draft,
    error: impl Fn(String) -> Error,
) -> Result<(), Error> {
    if run.uniform_path.trim().is_empty() {
        return Err(error("\"uniformPath\" is empty; give each test a name".into()));
    }
    let test = draft.test(&run.uniform_path)?;
    if let Some(seconds) = run.duration {
        if !(0.0..=limits::MILLIS / 1e3).contains(&seconds) {
            return Err(error(format!("{seconds:?} is not a duration; give seconds from 0")));
        }
        draft.add_millis(test, in_millis(seconds, 1e3));
    }
    let mut cover = |file: &str, lines: &str| {
        if !draft.admits_code(file) {
            return Ok(());
        }
        for text in lines.split(',').map(str::trim).filter(|text| !text.is_empty()) {
            let mut range = line_range(text).ok_or_else(|| {
                error(format!("\"{}\" is no range of lines; write them as 3-5,9", shortened(text)))
            })?;
            draft.check_room((range.end() - range.start()) as usize)?;
            range.try_for_each(|line| draft.cover_admitted(test, &format!("{file}:{line}")))?;
        }
        Ok::<_, Error>(())
    };
    for folder in run.paths.iter().flatten() {
        for file in &folder.files {
            match folder.path.as_deref().unwrap_or("") {
                "" => cover(&file.file_name, &file.covered_lines)?,
                path => cover(&format!("{path}/{}", file.file_name), &file.covered_lines)?,
            }
        }
    }
    for (&index, lines) in run.coverage.iter().flatten() {
        let file = files.get(index).ok_or_else(|| {
            let count = files.len();
            error(format!("file {index} is out of range: \"files\" has {count}, numbered from 0"))
        })?;
        cover(&file.path, lines)?;
    }
    Ok(())
}

fn line_range(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|range| !range.is_empty())
}
