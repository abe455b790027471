//! Starts the `verify` goal, if the stored selection and recording describe today's code.

use super::run_reduced;
use crate::Error;
use crate::job::Job;
use crate::protocol::task::Round;
use crate::reducing::code::Built;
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
    let module = job.execution.label();
    let (file, selection) = (choose::stored_suite(job)?, choose::stored_selection(job)?);
    choose::recording_of(job, &file)?;
    if !records::stem_from(job, &file, &selection)? {
        return Err(Error::OtherRecording { module, command: job.command("select") });
    }
    if !Built::read(job)?.is_as_recorded(job, &file)? {
        return Err(Error::Outdated { module, command: job.command("reduce") });
    }
    run_reduced(job, &file, selection, Round::default())
}
