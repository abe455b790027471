//! The `explain` goal: finds a test among a build's modules, and explains its stored verdict.

use tsr_suite::selection::SelectionFile;

use super::{Error, Execution, Job, Step, Tool, choose};

pub fn explain(executions: &[Execution], test: Option<&str>) -> Result<Step, Error> {
    let mut reply = Step::default();
    let Some(first) = executions.first() else { return Err(Error::NoTests) };
    if super::switched_off(first)? {
        return Ok(reply);
    }
    let example = if first.tool == Tool::Maven {
        "-Dtsr.test=p.CalcTest#adds"
    } else {
        "--test p.CalcTest#adds"
    };
    let test = test.map(str::trim).filter(|test| !test.is_empty());
    let test = test.ok_or(Error::NoTestNamed { example })?;

    let mut stored = Vec::new();
    for execution in executions {
        let job = Job::of(execution)?;
        if job.layout.selection().exists() {
            stored.push((choose::stored_selection(&job)?, job));
        }
    }
    if !stored.iter().any(|(selection, _)| selection.find(test).is_some()) {
        // The module with the nearest id is the one to say what was meant.
        let nearest = (0..stored.len()).min_by_key(|&at| distance(&stored[at].0, test));
        let dir = Job::of(first)?.layout.dir;
        let nearest = nearest
            .ok_or_else(|| Error::NoRecording { dir, command: first.tool.command("reduce") })?;
        reply.say(explain_in(&stored[nearest].1, &stored[nearest].0, test)?);
    }
    for (selection, job) in stored.iter().filter(|(selection, _)| selection.find(test).is_some()) {
        reply.say(explain_in(job, selection, test)?);
    }
    Ok(reply)
}

fn explain_in(job: &Job, selection: &SelectionFile, test: &str) -> Result<String, Error> {
    // A fresh clone has the selection, but not the recording.
    if let Some(verdict) = selection.find(test).filter(|_| !job.layout.suite().exists()) {
        let state = if verdict.dropped() { "dropped" } else { "kept" };
        let (reason, reduce) = (&verdict.reason, job.command("reduce"));
        return Ok(format!("{test} is {state}: {reason}. For more, make a recording: {reduce}"));
    }
    let file = choose::stored_suite(job)?;
    let verdict = |index: usize| selection.find(&file.tests[index].id);
    let kept: Vec<bool> = (0..file.tests.len())
        .map(|index| verdict(index).is_none_or(|test| !test.dropped()))
        .collect();
    let reason = |index: usize| {
        verdict(index).map_or("new since the selection was made".into(), |test| test.reason.clone())
    };
    Ok(tsr_suite::explain::explain(&file, &selection.suite(&file)?, &kept, reason, test)?)
}

fn distance(selection: &SelectionFile, typed: &str) -> usize {
    let to = |id: &str| if id.contains(typed) { 0 } else { strsim::levenshtein(id, typed) };
    selection.tests.iter().map(|test| to(&test.id)).min().unwrap_or(usize::MAX)
}
