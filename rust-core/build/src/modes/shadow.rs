//! After a full run in `shadow` mode: what trimming would have saved and missed.

use std::collections::HashSet;

use tsr_suite::words::{counted, duration, percent, some_of};

use crate::task::Trim;
use crate::{Error, Job, Observed, Recorded};

pub fn report(job: &mut Job, trim: &Trim) -> Result<(), Error> {
    let observed = match Observed::read(&job.layout.recordings()) {
        Ok(observed) => observed,
        Err(_) => {
            job.reply.warn("the test run broke off, so it cannot be compared with a trimmed one");
            return Ok(());
        }
    };
    let dropped: HashSet<&str> = trim.dropped.iter().map(String::as_str).collect();
    let file = Recorded::of(&observed, Vec::new()).file;
    let kept: Vec<bool> =
        file.tests.iter().map(|test| !dropped.contains(test.id.as_str())).collect();
    let suite = file.to_suite(None, &Default::default())?;
    let all_millis = suite.full_millis();
    let saved = all_millis - suite.millis(&kept);
    let (missed, caught): (Vec<_>, Vec<_>) = observed
        .tests
        .keys()
        .filter(|id| observed.failed(id))
        .partition(|id| dropped.contains(id.as_str()));

    let saving = format!(
        "trimming would have left out {} and saved {} of {} in tests ({:.0}%)",
        counted(kept.iter().filter(|kept| !**kept).count(), "test"),
        duration(saved),
        duration(all_millis),
        percent(saved, all_millis),
    );
    if missed.is_empty() {
        job.reply.say(format!("{saving}, and missed no failure"));
    } else {
        let verdict = if caught.is_empty() { "passed" } else { "still failed" };
        job.reply.warn(format!(
            "{saving}, and missed {}: {}. The trimmed build would have {verdict}",
            counted(missed.len(), "failure"),
            some_of(missed),
        ));
    }
    Ok(())
}
