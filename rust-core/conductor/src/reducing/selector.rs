//! Writes the Surefire selector of an execution, in the patterns that its Surefire can take.

use std::collections::BTreeSet;
use std::path::Path;

use tsr_impact::ids;
use tsr_suite::selection::{
    Patterns, SelectionFile, Selector, plain_classes_pattern, whole_classes_pattern,
};
use tsr_suite::suite::SuiteFile;

use crate::settings::filters;
use crate::{Error, Execution, Job};

pub fn write(job: &Job, file: &SuiteFile, selection: &SelectionFile) -> Result<(), Error> {
    if !has_selector(job.execution) {
        return Ok(());
    }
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
    Ok(selector.write(&job.layout.selector())?)
}

/// Surefire fails on a missing excludes file, so every module needs one.
pub fn ensure(job: &Job) -> Result<(), Error> {
    if has_selector(job.execution) && !job.layout.selector().exists() {
        Selector { own_lines: filters::own_excludes(job.execution)?, ..Selector::default() }
            .write(&job.layout.selector())?;
    }
    Ok(())
}

/// An entry for Surefire's `excludes` that leaves out these top-level classes, and not the `others`.
pub fn excluding(execution: &Execution, classes: &[String], others: &[String]) -> Option<String> {
    let version = execution.surefire_version.as_deref().filter(|_| !classes.is_empty())?;
    // Surefire 2 tries excludes on other names than those of class files, such as folders.
    let knows_all =
        !version.starts_with("2.") && !execution.filters.contains_key("dependenciesToScan");
    Some(match ("2.13".."2.19").contains(&version) {
        true => plain_classes_pattern(classes),
        false => whole_classes_pattern(classes, knows_all.then_some(others)),
    })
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
