//! Adds the probes of skipped tests to the build's own JaCoCo data, so that its report is whole.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;
use tsr_base::files::{self, FileError};
use tsr_impact::decide::nearest_pass;
use tsr_impact::input::Kind;
use tsr_impact::ledger::inputs_of_all;

use crate::Job;
use crate::learning::View;
use crate::learning::jacoco::Agent;

/// Keeps those probes of the `skipped` tests that still hold, and says whether there are any.
pub fn stage<'a>(
    job: &Job,
    view: &View,
    skipped: impl Iterator<Item = &'a str>,
) -> Result<bool, FileError> {
    if Agent::of(job.execution).is_none() {
        return Ok(false);
    }
    let passes = skipped.filter_map(|id| {
        nearest_pass(view.ledger.tests.get(id).iter().filter(|entry| !entry.is_committed()))
    });
    let places: Vec<_> = (inputs_of_all(passes).into_par_iter())
        .filter(|input| input.kind == Kind::Probe)
        .filter_map(|probe| view.program.place_of(probe))
        .collect();
    let mut classes = BTreeMap::new();
    for (class, number) in places {
        let blank = || vec![false; class.probes() as usize];
        let hits = classes.entry((class.name.as_str(), class.jacoco_id)).or_insert_with(blank);
        hits[number as usize] = true;
    }
    files::remove(&staged(job))?;
    if !classes.is_empty() {
        files::write(&staged(job), tsr_jacoco::encode(&classes))?;
    }
    Ok(!classes.is_empty())
}

/// Follows the run, since the agent or the build tool may start the file anew.
pub fn deliver(job: &Job, jvm_ran: bool) -> Result<(), FileError> {
    let (Some(agent), path) = (Agent::of(job.execution), staged(job)) else { return Ok(()) };
    if !path.exists() {
        return Ok(());
    }
    let data = std::fs::read(&path).map_err(FileError::reading(&path))?;
    if agent.file.exists() && (agent.appends || jvm_ran) {
        tsr_jacoco::append(&agent.file, &data).map_err(FileError::writing(&agent.file))
    } else {
        files::write(&agent.file, data)
    }
}

fn staged(job: &Job) -> PathBuf {
    job.layout.scratch.join("skipped.exec")
}
