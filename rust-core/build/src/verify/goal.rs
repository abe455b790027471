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
    let scan = job.scanned(true)?;
    let (file, selection) = (choose::stored_suite(job)?, choose::stored_selection(job)?);
    let describes = |code| {
        selection
            .guard
            .as_ref()
            .is_some_and(|guard| guard::describes(guard, code, &job.settings.ignore))
    };
    let same_tests =
        selection.tests.iter().map(|test| &test.id).eq(file.tests.iter().map(|test| &test.id));
    if !same_tests || !describes(&choose::recording_of(job, &file)?.code) {
        return Err(Error::OtherRecording {
            module: job.execution.label(),
            command: job.command("select"),
        });
    }
    // A fingerprint ignores a moved line, but JaCoCo may number that class's probes anew.
    let built: HashSet<&str> = scan
        .classes()
        .filter_map(|(_, class)| Some(class.coverage.as_ref()?.id.as_str()))
        .collect();
    if !describes(&scan.code(job.execution)?)
        || file.classes.iter().any(|class| !built.contains(class.id.as_str()))
    {
        return Err(Error::Outdated {
            module: job.execution.label(),
            command: job.command("reduce"),
        });
    }
    run_reduced(job, &file, selection, Round::default())
}
