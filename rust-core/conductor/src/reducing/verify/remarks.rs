//! Tells of what verifying saw and cannot repair.

use tsr_base::words::{counted, some_of};
use tsr_suite::selection::SelectionFile;
use tsr_suite::suite::SuiteFile;

use super::findings;
use crate::Observed;
use crate::job::Job;

pub fn report_chance(job: &mut Job, file: &SuiteFile, flaky: &[usize], varying: &[u32]) {
    if !flaky.is_empty() {
        let ids = some_of(flaky.iter().map(|&test| &file.tests[test].id));
        let tests = counted(flaky.len(), "flaky test");
        job.reply.warn(format!("{tests} failed in a full run too, and will always run: {ids}"));
    }
    if !varying.is_empty() {
        let places = findings::places(file, varying);
        job.reply.say(format!(
            "coverage varies from run to run, whichever tests are kept, in {}: {places}",
            counted(varying.len(), "probe")
        ));
    }
}

pub fn warn_if_unfiltered(job: &mut Job, selection: &SelectionFile, observed: &Observed) {
    let passed = |id: &&str| observed.tests.get(*id).is_some_and(|test| test.passed);
    let ran: Vec<_> = selection.dropped_ids().filter(passed).collect();
    if !ran.is_empty() {
        job.reply.warn(format!(
            "{} ran although dropped, since their runner cannot leave them out: {}",
            counted(ran.len(), "test"),
            some_of(&ran)
        ));
    }
}
