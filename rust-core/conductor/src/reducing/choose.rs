//! Makes a selection from a recording.

use tsr_reduce::Suite;
use tsr_suite::selection::{Figures, SelectionFile};
use tsr_suite::suite::{self, Pin, SuiteFile, Usage};

use crate::reducing::{records, selector, store, worth};
use crate::{Error, Job, Step};

/// The `select` goal.
pub fn from_recordings(job: &mut Job) -> Result<(), Error> {
    let shards = job.layout.shards();
    if shards.is_empty() && !job.layout.suite().exists() {
        job.reply.say(format!("{} has no recording", job.execution.label()));
        return selector::ensure(job);
    }
    store::check_room(job, true)?;
    let file = if shards.is_empty() {
        stored_suite(job)?
    } else {
        let read = |path: &std::path::PathBuf| Ok((job.shown(path), suite::read(path)?));
        suite::merge(shards.iter().map(read).collect::<Result<_, Error>>()?)?
    };
    if file.tests.is_empty() {
        return selector::ensure(job);
    }
    let mut selection = select(job, &file)?;
    // The same choice from the same recording needs no second verifying.
    if let Ok(previous) = SelectionFile::read(&job.layout.selection())
        && previous.dropped_ids().eq(selection.dropped_ids())
        && records::stem_from(job, &file, &previous)?
    {
        (selection.verified, selection.measured) = (previous.verified, previous.measured);
    }
    if !shards.is_empty() {
        store::suite(job, &file)?;
    }
    store::selection(job, &file, &selection)
}

pub fn stored_suite(job: &Job) -> Result<SuiteFile, Error> {
    if !job.layout.suite().exists() {
        let goal = if job.layout.shards().is_empty() { "reduce" } else { "select" };
        return Err(Error::NoRecording { dir: job.layout.cache(), command: job.command(goal) });
    }
    Ok(suite::read(&job.layout.suite())?)
}

pub fn stored_selection(job: &Job) -> Result<SelectionFile, Error> {
    SelectionFile::read(&job.layout.selection())
        .map_err(|source| Error::Selection { source, command: job.command("reduce") })
}

pub fn recording_of<'a>(job: &Job, file: &'a SuiteFile) -> Result<&'a Usage, Error> {
    file.recording.as_ref().ok_or_else(|| Error::ForeignSuite {
        path: job.layout.suite(),
        command: job.command("reduce"),
    })
}

/// An unverified selection, which favours the previous one.
pub fn select(job: &mut Job, file: &SuiteFile) -> Result<SelectionFile, Error> {
    let settings = &job.settings;
    let mut suite = file.to_suite(settings.granularity, &settings.strategy)?;
    let wanted: Vec<bool> =
        file.tests.iter().map(|test| settings.keep.matches(&test.id, &test.tags)).collect();
    suite.tests.iter_mut().zip(&wanted).for_each(|(test, wanted)| test.pinned |= wanted);

    let granularity = settings.granularity.map(|granularity| granularity.to_string());
    let stored = SelectionFile::read(&job.layout.selection()).ok();
    let previous: Option<Vec<Option<bool>>> = (stored.as_ref())
        .filter(|previous| {
            previous.strategy == settings.strategy.to_string()
                && previous.granularity == granularity
        })
        .map(|previous| {
            file.tests.iter().map(|test| previous.find(&test.id).and_then(chosen)).collect()
        });
    let choice = tsr_reduce::select(&suite, &settings.strategy, previous.as_deref())?;

    let mut selection = SelectionFile::new(file, &suite, &settings.strategy, &choice);
    for (test, _) in selection.tests.iter_mut().zip(wanted).filter(|(_, wanted)| *wanted) {
        test.pin(Pin::Listed);
    }
    selection.granularity = granularity;
    selection.skip_verify = settings.skip_verify;
    selection.min_saving_millis = settings.min_saving_millis;
    worth::keep_quick_tests(job, &suite, &mut selection, stored.as_ref());

    for note in &choice.notes {
        let tell = if note.is_warning() { Step::warn } else { Step::say };
        tell(&mut job.reply, note.to_string());
    }
    Ok(selection)
}

/// Brings the figures into line with verdicts that have changed.
pub fn refresh(file: &SuiteFile, selection: &mut SelectionFile) -> Result<Suite, Error> {
    let suite = selection.suite(file)?;
    selection.figures = Figures::of(&suite, &selection.kept());
    Ok(suite)
}

/// A verdict worth favouring: not one that only a setting forced.
fn chosen(test: &tsr_suite::selection::TestVerdict) -> Option<bool> {
    match test.pinned() {
        Some(Pin::Listed) => None,
        Some(Pin::Quick | Pin::SlightSaving) => Some(false),
        _ => Some(!test.dropped()),
    }
}
