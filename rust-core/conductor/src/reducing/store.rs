//! Writes `.tsr/`, and says what it now holds.

use tsr_base::files;
use tsr_base::files::FileError;
use tsr_base::words::{counted, duration, number, percent};
use tsr_suite::selection::{Measured, ReadError, SelectionFile};
use tsr_suite::suite::{self, SuiteFile};

use crate::protocol::step::{Outcome, Stored};
use crate::reducing::{pages, records, selector};
use crate::{Error, Job};

const DROPPED_TESTS_SHOWN: usize = 10;

/// Finds out before any test runs what would keep the result from being stored.
pub(crate) fn check_room(job: &Job, for_selection: bool) -> Result<(), Error> {
    if for_selection
        && let Err(source @ ReadError::Newer { .. }) = SelectionFile::read(&job.layout.selection())
    {
        return Err(Error::NewerSelection { source });
    }
    for folder in [job.layout.cache()].iter().chain(for_selection.then_some(&job.layout.dir)) {
        let nearest = folder.ancestors().find(|it| it.exists()).unwrap_or(folder);
        tempfile::tempfile_in(nearest).map_err(FileError::writing(folder))?;
    }
    Ok(())
}

pub fn suite(job: &Job, file: &SuiteFile) -> Result<(), Error> {
    job.layout.create_cache()?;
    let path = file.shard.map_or_else(|| job.layout.suite(), |shard| job.layout.shard(shard));
    suite::write(&path, file)?;
    // `select` prefers shards, so those of an earlier split must not outlive this recording.
    let same_split = file.shard.map(|shard| format!("-of-{}.json.gz", shard.count));
    for shard in job.layout.shards() {
        if !same_split.as_ref().is_some_and(|ending| shard.to_string_lossy().ends_with(ending)) {
            files::remove(&shard)?;
        }
    }
    Ok(())
}

pub fn selection(job: &mut Job, file: &SuiteFile, selection: &SelectionFile) -> Result<(), Error> {
    // Records hold or don't by themselves, so it is safe if only one of the two is written.
    files::write(&job.layout.records(), records::of_dropped(file, selection)?)?;
    selection.write(&job.layout.selection())?;
    selector::write(job, file, selection)?;
    let suite = selection.suite(file)?;
    let kept = selection.kept();
    let measured = selection.measured;

    let (path, origin) = (job.layout.report(), pages::origin(job.execution.tool));
    if let Err(problem) = pages::of_selection(file, &suite, selection, origin, |it| it.write(&path))
    {
        job.reply.warn(format!("there is no report: {problem}"));
    }

    let (full_millis, reduced_millis) = measured.map_or_else(
        || (suite.full_millis(), suite.millis(&kept)),
        |it| (it.full_millis, it.reduced_millis),
    );
    let outcome = Outcome {
        tests: kept.len(),
        kept: kept.iter().filter(|kept| **kept).count(),
        full_millis,
        saved_millis: (full_millis - reduced_millis).max(0.0),
        unused_keeps: job
            .settings
            .keep
            .unused(file.tests.iter().map(|test| (test.id.as_str(), test.tags.as_slice()))),
        stored: Some(Stored::of(job)),
        ..job.outcome()
    };
    announce(job, file, selection, &outcome, reduced_millis);
    job.reply.outcome = Some(outcome);
    Ok(())
}

fn announce(
    job: &mut Job,
    file: &SuiteFile,
    selection: &SelectionFile,
    outcome: &Outcome,
    reduced_millis: f64,
) {
    let saving = percent(outcome.saved_millis, outcome.full_millis);
    let coverage = match selection.figures.rc {
        0.0 => "no coverage lost".into(),
        lost => format!("{lost:.2}% of the coverage lost"),
    };
    let noise = match selection.measured.map_or(0.0, Measured::noise) {
        noise if noise > 0.0 && outcome.kept < outcome.tests => format!(" (± {:.0})", noise.ceil()),
        _ => String::new(),
    };
    job.reply.say(format!(
        "kept {} of {} with {}, {coverage}. {} time: {} instead of {}, {saving:.0}% less{noise}",
        number(outcome.kept),
        counted(outcome.tests, "test"),
        selection.strategy,
        if selection.measured.is_some() { "Measured" } else { "Estimated" },
        duration(reduced_millis),
        duration(outcome.full_millis),
    ));
    let mut dropped: Vec<_> =
        selection.tests.iter().zip(&file.tests).filter(|it| it.0.dropped()).collect();
    if selection.measured.is_some_and(Measured::is_noise) && !dropped.is_empty() {
        job.reply.say("that is within the noise: the time goes into starting up, or into tests that must stay");
    }
    if dropped.len() <= DROPPED_TESTS_SHOWN {
        dropped.sort_by(|a, b| b.1.millis.unwrap_or(0.0).total_cmp(&a.1.millis.unwrap_or(0.0)));
        for (_, test) in dropped {
            job.reply.say(format!(
                "  drops {} ({})",
                test.id,
                duration(test.millis.unwrap_or(0.0))
            ));
        }
    }
    let [stored, page] = [job.layout.selection(), job.layout.report()].map(|path| job.shown(&path));
    job.reply.say(format!("wrote {stored} and {page}"));
    if !selection.trims() {
        job.reply.say(format!("it trims no build until it is verified: {}", job.command("verify")));
    }
}
