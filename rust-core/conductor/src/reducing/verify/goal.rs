//! Starts the `verify` goal, if the stored selection and recording describe today's code.

use std::collections::HashSet;

use tsr_suite::suite::usage::Code;

use super::run_reduced;
use crate::Error;
use crate::job::Job;
use crate::protocol::task::{Round, Task};
use crate::reducing::{choose, records, store};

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
    store::check_room(job, true)?;
    job.scan_for(Task::Check, true)
}

pub fn check(job: &mut Job) -> Result<(), Error> {
    let (scan, module) = (job.scanned(true)?, job.execution.label());
    let (file, selection) = (choose::stored_suite(job)?, choose::stored_selection(job)?);
    let recording = choose::recording_of(job, &file)?;
    if !records::stem_from(job, &file, &selection)? {
        return Err(Error::OtherRecording { module, command: job.command("select") });
    }
    // A fingerprint ignores a moved line, but JaCoCo may number that class's probes anew.
    let covered = scan.classes().filter_map(|(_, class)| class.coverage.as_ref());
    let built: HashSet<&str> = covered.map(|class| class.id.as_str()).collect();
    let comparable = |mut code: Code| {
        let ignore = &job.settings.ignore;
        code.resources
            .retain(|path, _| !ignore.resource(path) && !recording.written.contains(path));
        code.dependencies.retain(|id, _| !ignore.dependency(id));
        code
    };
    if comparable(scan.code(job.execution)?) != comparable(recording.code.clone())
        || file.classes.iter().any(|class| !built.contains(class.id.as_str()))
    {
        return Err(Error::Outdated { module, command: job.command("reduce") });
    }
    run_reduced(job, &file, selection, Round::default())
}
