//! Writes `.tsr/`, and says what it now holds.

use tsr_suite::selection::{GENERATED, SelectionFile};
use tsr_suite::suite::{self, SuiteFile};
use tsr_suite::words::{counted, duration, number, percent};
use tsr_suite::{files, page};

use super::step::Outcome;
use super::{Error, Job, selector};

/// A measured saving below either of these is not worth the risk of trimming.
const WORTHWHILE_PERCENT: f64 = 10.0;
const WORTHWHILE_MILLIS: f64 = 1000.0;

pub(crate) fn create_cache(job: &Job) -> Result<(), Error> {
    let path = job.layout.cache().join(".gitignore");
    Ok(if path.exists() { Ok(()) } else { files::write(&path, format!("# {GENERATED}.\n*\n")) }?)
}

pub fn suite(job: &Job, file: &SuiteFile) -> Result<(), Error> {
    create_cache(job)?;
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
    if selection.guard.is_none() {
        files::write(&job.layout.records(), crate::records::of_dropped(file, selection)?)?;
    }
    selection.write(&job.layout.selection())?;
    selector::write(job, file, selection)?;
    let suite = selection.suite(file)?;
    let kept = selection.kept();
    let measured =
        selection.measured.map(|measured| (measured.full_millis, measured.reduced_millis));

    let reasons: Vec<String> = selection.tests.iter().map(|test| test.reason.clone()).collect();
    let (path, strategy) = (job.layout.report(), selection.strategy());
    if let Err(problem) = page::write(&path, file, &suite, &strategy, &kept, &reasons, measured) {
        job.reply.warn(format!("there is no report: {problem}"));
    }

    let (full_millis, reduced_millis) =
        measured.unwrap_or_else(|| (suite.full_millis(), suite.millis(&kept)));
    let outcome = Outcome {
        tests: kept.len(),
        kept: kept.iter().filter(|kept| **kept).count(),
        full_millis,
        saved_millis: (full_millis - reduced_millis).max(0.0),
        unused_keeps: job
            .settings
            .keep
            .unused(file.tests.iter().map(|test| (test.id.as_str(), test.tags.as_slice()))),
        ..job.outcome()
    };
    announce(job, selection, &outcome, reduced_millis);
    job.reply.outcome = Some(outcome);
    Ok(())
}

fn announce(job: &mut Job, selection: &SelectionFile, outcome: &Outcome, reduced_millis: f64) {
    let saving = percent(outcome.saved_millis, outcome.full_millis);
    let coverage = match selection.figures.rc {
        0.0 => "no coverage lost".into(),
        lost => format!("{lost:.2}% of the coverage lost"),
    };
    job.reply.say(format!(
        "kept {} of {} with {}, {coverage}. {} time: {} instead of {}, {saving:.0}% less",
        number(outcome.kept),
        counted(outcome.tests, "test"),
        selection.strategy,
        if selection.measured.is_some() { "Measured" } else { "Estimated" },
        duration(reduced_millis),
        duration(outcome.full_millis),
    ));
    if selection.measured.is_some()
        && (saving < WORTHWHILE_PERCENT || outcome.saved_millis < WORTHWHILE_MILLIS)
    {
        job.reply.say("trimming saves next to nothing here: the time goes into starting up, or into tests that must stay");
    }
    let [stored, page] = [job.layout.selection(), job.layout.report()].map(|path| job.shown(&path));
    job.reply.say(format!("wrote {stored} and {page}"));
    if !selection.trims() {
        job.reply.say(format!("it trims no build until it is verified: {}", job.command("verify")));
    }
}
