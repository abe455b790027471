//! Starts the `verify` goal, if the stored selection and recording describe today's code.

use std::collections::HashSet;

use tsr_impact::guard;

use super::run_reduced;
use crate::job::Job;
use crate::task::{Round, Task};
use crate::{Error, choose};

pub fn begin(job: &mut Job) -> Result<(), Error> {
    if job.settings.shard.is_some() {
        return Err(Error::ShardedVerify);
    }
    if job.execution.skipped
        || !job.execution.has_test_classes()
        || !job.layout.selection().exists()
    {
        job.reply.say(format!("{} has no selection to verify", job.execution.label()));
        return Ok(());
    }
    job.refuse_own_jvm()?;
    job.scan_for(Task::Check, true)
}

pub fn check(job: &mut Job) -> Result<(), Error> {
    let (scan, module) = (job.scanned(true)?, job.execution.label());
    let (file, selection) = (choose::stored_suite(job)?, choose::stored_selection(job)?);
    let (stored, ignore) = (selection.guard.as_ref(), &job.settings.ignore);
    let describes = |code| stored.is_some_and(|stored| guard::describes(stored, code, ignore));
    let same_tests =
        selection.tests.iter().map(|test| &test.id).eq(file.tests.iter().map(|test| &test.id));
    if !same_tests || !describes(&choose::recording_of(job, &file)?.code) {
        return Err(Error::OtherRecording { module, command: job.command("select") });
    }
    // A fingerprint ignores a moved line, but JaCoCo may number that class's probes anew.
    let covered = scan.classes().filter_map(|(_, class)| class.coverage.as_ref());
    let built: HashSet<&str> = covered.map(|class| class.id.as_str()).collect();
    if !describes(&scan.code(job.execution)?)
        || file.classes.iter().any(|class| !built.contains(class.id.as_str()))
    {
        return Err(Error::Outdated { module, command: job.command("reduce") });
    }
    run_reduced(job, &file, selection, Round::default())
}
