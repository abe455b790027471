//! Makes an assessment: runs the strategies, and measures their suites and the candidates.

mod candidates;
mod counters;
mod meter;
mod strategies;

use std::collections::{BTreeMap, BTreeSet};

use tsr_reduce::Strategy;

use super::model::{Assessment, Entry, Project, VERSION};
use super::{AssessError, ORIGINAL, Subject};
use meter::Meter;
use strategies::Plan;
use tsr_suite::suite::Granularity;

/// The percentages of an ordering's tail that are dropped, as in the study of Becho et al.
const CUT_OFFS: [usize; 5] = [10, 15, 20, 25, 30];

/// A suite, or the name of what gave none and why.
type Attempt = Result<Entry, (String, String)>;

impl Assessment {
    /// Without `strategies`, it compares the default set.
    pub fn new(
        subjects: &[Subject],
        strategies: &[Strategy],
        granularity: Option<Granularity>,
    ) -> Result<Assessment, AssessError> {
        if subjects.is_empty() {
            return Err(AssessError::NoSuite);
        }
        let plans = Plan::all(strategies);
        let mut projects: Vec<Project> = Vec::new();
        for subject in subjects {
            let name = free_name(&subject.suite.name, &projects);
            projects.push(project(name, subject, &plans, granularity, subjects.len() > 1)?);
        }
        let granularity = granularity.map(|it| it.to_string());
        Ok(Assessment { version: VERSION, projects, granularity })
    }
}

/// Versions of one project share a name, and tables must tell them apart.
fn free_name(name: &str, projects: &[Project]) -> String {
    let name = if name.is_empty() { "suite" } else { name };
    let (mut free, mut number) = (name.to_string(), 1);
    while projects.iter().any(|project| project.name == free) {
        number += 1;
        free = format!("{name} ({number})");
    }
    free
}

fn project(
    name: String,
    Subject { suite: file, candidates }: &Subject,
    plans: &[Plan],
    granularity: Option<Granularity>,
    in_study: bool,
) -> Result<Project, AssessError> {
    if file.tests.is_empty() {
        return Err(AssessError::NoTests(name));
    }
    let meter = Meter::new(file)?;
    let mut notes = Vec::new();
    let given: Vec<Attempt> =
        candidates.iter().flat_map(|it| candidates::measure(it, &meter, &mut notes)).collect();
    let mut names: BTreeSet<&str> = plans.iter().map(|plan| plan.name.as_str()).collect();
    for attempt in &given {
        let name = attempt.as_ref().map_or_else(|(name, _)| name, |entry| &entry.name);
        if name.eq_ignore_ascii_case(ORIGINAL) || !names.insert(name) {
            return Err(AssessError::NameTaken(name.clone()));
        }
    }

    let (chosen, trees) = strategies::measure(plans, &meter, granularity, in_study)?;
    let (mut entries, mut failures) = (Vec::new(), Vec::new());
    for attempt in chosen.into_iter().chain(given) {
        attempt.map_or_else(|failure| failures.push(failure), |entry| entries.push(entry));
    }
    if entries.is_empty() {
        return Err(AssessError::NothingCompared { project: name, cause: failures.remove(0).1 });
    }

    let original = meter.subset(&vec![true; file.tests.len()]);
    let has_classes = file.tests.iter().all(|test| test.id.contains('#'));
    let size = match &file.project {
        Some(size) => [size.lines_of_code, size.classes, size.test_classes].map(Some),
        None => [None, None, has_classes.then_some(original.test_classes.len() as u64)],
    };
    Ok(Project {
        name,
        size,
        tests: file.tests.iter().map(|test| (test.id.clone(), test.millis)).collect(),
        classes: meter.counters.classes,
        faults: meter.faults,
        original,
        entries,
        failures,
        trees,
        wall_millis: BTreeMap::new(),
        notes,
    })
}
