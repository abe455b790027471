//! The records that travel with a recording, and from there to the file beside the selection.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use tsr_impact::ledger::Page;
use tsr_impact::portable::portable;
use tsr_store::page_file;
use tsr_suite::selection::SelectionFile;
use tsr_suite::suite::SuiteFile;

use crate::Error;

/// A page as the suite file holds it.
pub fn as_text(page: &Page) -> String {
    BASE64_STANDARD.encode(page_file::encode(page))
}

/// The bytes of the file beside `selection`. A dropped test without a record runs until it has one.
pub fn of_dropped(file: &SuiteFile, selection: &SelectionFile) -> Result<Vec<u8>, Error> {
    let texts = file.recording.iter().flat_map(|recording| &recording.records);
    let pages: Vec<Page> = texts
        .filter_map(|text| page_file::decode(&BASE64_STANDARD.decode(text).ok()?).ok())
        .collect();
    let kept = selection.kept();
    let stand_ins = tsr_reduce::stand_ins(&selection.suite(file)?, &kept);
    let id = |test: usize| file.tests[test].id.as_str();
    let dropped: BTreeMap<&str, Vec<&str>> = (0..kept.len())
        .filter(|&test| !kept[test])
        .map(|test| (id(test), stand_ins[test].iter().map(|&other| id(other as usize)).collect()))
        .collect();
    Ok(page_file::encode(&portable(&pages, &dropped)))
}

/// Whether the stored selection, which is `selection`, was made from the recording `file`.
pub fn stem_from(
    job: &crate::Job,
    file: &SuiteFile,
    selection: &SelectionFile,
) -> Result<bool, Error> {
    let ids = selection.tests.iter().map(|test| &test.id);
    Ok(ids.eq(file.tests.iter().map(|test| &test.id))
        && dates(&std::fs::read(job.layout.records()).unwrap_or_default())
            == dates(&of_dropped(file, selection)?))
}

/// When each dropped test ran. That tells recordings apart, whichever release wrote the file.
fn dates(records: &[u8]) -> Option<BTreeMap<String, u64>> {
    let stand_ins = page_file::decode(records).ok()?.stand_ins;
    Some(stand_ins.into_iter().map(|record| (record.name, record.written)).collect())
}
