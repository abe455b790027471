//! Writes `.tsr/`, and says what it now holds.

use std::collections::BTreeSet;
use std::path::Path;

use super::reply::Outcome;
use super::{Error, Execution, Job, choose, filters};
use crate::selection::{GENERATED, Patterns, SelectionFile, Selector};
use crate::suite::{self, SuiteFile};
use crate::words::{counted, duration, number, percent};
use crate::{assess, files, ids};

/// A measured saving below either of these is not worth the risk of trimming.
const WORTHWHILE_PERCENT: f64 = 10.0;
const WORTHWHILE_MILLIS: f64 = 1000.0;

pub fn suite(job: &Job, file: &SuiteFile) -> Result<(), Error> {
    files::write(&job.layout.cache().join(".gitignore"), format!("# {GENERATED}.\n*\n"))?;
    suite::write(
        &file.shard.map_or_else(|| job.layout.suite(), |shard| job.layout.shard(shard)),
        file,
    )?;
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
    selection.write(&job.layout.selection())?;
    if has_selector(job.execution) {
        let selector = Selector {
            patterns: if selection.trims() {
                patterns(job.execution).min(Patterns::safe_for(file))
            } else {
                Patterns::None
            },
            tests: &selection.tests,
            own_lines: filters::own_excludes(job.execution)?,
            unscanned: unscanned_classes(job.execution, file),
        };
        selector.write(&job.layout.selector())?;
    }
    let suite = choose::suite_of(file, selection)?;
    let kept = selection.kept();
    let measured =
        selection.measured.map(|measured| (measured.full_millis, measured.reduced_millis));

    let reasons: Vec<String> = selection.tests.iter().map(|test| test.reason.clone()).collect();
    if let Err(problem) = assess::write_reduce_report(
        &job.layout.report(),
        file,
        &suite,
        &selection.strategy(),
        &kept,
        &reasons,
        measured,
    ) {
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

/// Surefire fails on a missing excludes file, so every module needs one.
pub fn ensure_selector(job: &Job) -> Result<(), Error> {
    if has_selector(job.execution) && !job.layout.selector().exists() {
        Selector { own_lines: filters::own_excludes(job.execution)?, ..Selector::default() }
            .write(&job.layout.selector())?;
    }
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
    job.reply.say(format!(
        "wrote {} and {}",
        job.shown(&job.layout.selection()),
        job.shown(&job.layout.report())
    ));
    if !selection.trims() {
        job.reply.say(format!("it trims no build until it is verified: {}", job.command("verify")));
    }
}

fn has_selector(execution: &Execution) -> bool {
    execution.is_default || execution.failsafe
}

fn patterns(execution: &Execution) -> Patterns {
    // Any pattern makes Surefire ignore TestNG's suite files, and `#` fails it before 3.0.0-M6.
    let too_old = |version: &str| {
        version.starts_with("2.")
            || version.strip_prefix("3.0.0-M").is_some_and(|milestone| milestone < "6")
    };
    match &execution.surefire_version {
        _ if execution.filter_files.values().any(|name| name == "suiteXmlFiles") => Patterns::None,
        Some(version) if too_old(version) => Patterns::Classes,
        _ => Patterns::Methods,
    }
}

/// Nested classes that look like tests to Surefire, though none of theirs ran.
fn unscanned_classes(execution: &Execution, file: &SuiteFile) -> Vec<String> {
    let ran: BTreeSet<&str> =
        file.tests.iter().flat_map(|test| ids::with_enclosing(ids::class_of(&test.id))).collect();
    let looks_like_test = |path: &Path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let named_nested =
            name.rsplit_once('$').is_some_and(|(_, last)| last.starts_with(char::is_alphabetic));
        let endings = ["Test", "Tests", "TestCase", "IT", "ITCase"];
        named_nested
            && (name.starts_with("Test") || endings.iter().any(|ending| name.ends_with(ending)))
    };
    let classes: BTreeSet<String> =
        (execution.test_class_files().filter(|path| looks_like_test(path)))
            .map(|path| path.with_extension("").to_string_lossy().replace(['/', '\\'], "."))
            .filter(|class| !ran.contains(class.as_str()))
            .collect();
    classes.into_iter().collect()
}
