//! The `explain` goal: what a build would do now, with all tests or with one.

use std::collections::BTreeSet;

use tsr_base::files;
use tsr_base::words::{duration, number, some_of};
use tsr_suite::explain::find_id;
use tsr_suite::selection::SelectionFile;

use crate::account::Account;
use crate::fates::{Fate, Item, by_reason, count, time};
use crate::reducing::choose;
use crate::{Error, Execution, Job, Step, Tool};

const CAUSES_SHOWN: usize = 20;

/// What is known of one execution.
struct Known<'a> {
    job: Job<'a>,
    preview: Option<Account>,
    selection: Option<SelectionFile>,
}

/// It follows a preview of each execution. Without those, it explains the stored selections.
pub fn explain(executions: &[Execution], test: Option<&str>) -> Result<Step, Error> {
    let mut reply = Step::default();
    let Some(first) = executions.first() else { return Err(Error::NoTests) };
    if crate::switched_off(first)? {
        return Ok(reply);
    }
    let test = test.map(str::trim).filter(|test| !test.is_empty());
    let mut all = Vec::new();
    for execution in executions {
        let job = Job::of(execution)?;
        let selects =
            test.is_some() && !job.settings.mode.learns() && job.layout.selection().exists();
        let selection = selects.then(|| choose::stored_selection(&job)).transpose()?;
        all.push(Known { preview: Account::take_preview(&job)?, selection, job });
    }
    let Some(typed) = test else {
        all.iter().filter_map(Known::working_tree).for_each(|text| reply.say(text));
        let example = match first.tool {
            Tool::Maven => "-Dtsr.test=p.CalcTest#adds",
            Tool::Gradle => "--test p.CalcTest#adds",
        };
        return if reply.messages.is_empty() {
            Err(Error::NoTestNamed { example })
        } else {
            Ok(reply)
        };
    };

    let ids = Vec::from_iter(all.iter().flat_map(Known::ids).collect::<BTreeSet<_>>());
    if ids.is_empty() {
        let dir = all[0].job.layout.dir.clone();
        return Err(Error::NoRecording { dir, command: first.tool.command("reduce") });
    }
    let id = ids[find_id(&ids, typed)?];
    for known in all.iter().filter(|known| known.ids().any(|it| it == id)) {
        reply.say(known.test(id)?);
    }
    Ok(reply)
}

impl Known<'_> {
    fn ids(&self) -> impl Iterator<Item = &str> {
        let foreseen = self.preview.iter().flat_map(|it| &it.tests).map(|test| &test.id);
        let selected = self.selection.iter().flat_map(|it| &it.tests).map(|test| &test.id);
        foreseen.chain(selected).map(String::as_str)
    }

    fn working_tree(&self) -> Option<String> {
        let preview = self.preview.as_ref()?;
        let said = preview.messages.join(". ");
        let mut lines = vec![format!("{}, if built now: {said}", self.job.execution.label())];
        let causes = by_reason(&preview.tests);
        for cause in causes.iter().take(CAUSES_SHOWN) {
            let tests = || cause.tests.iter().copied();
            let (count, millis) = (number(count(tests())), time(tests()));
            let time =
                if millis > 0.0 { format!(", about {}", duration(millis)) } else { "".into() };
            let names = some_of(tests().map(|test| &test.id));
            lines.push(format!("  {count} {}{time}: {names}", cause.reason));
        }
        if causes.len() > CAUSES_SHOWN {
            lines.push(format!("  and {} more reasons", number(causes.len() - CAUSES_SHOWN)));
        }
        Some(lines.join("\n"))
    }

    fn test(&self, id: &str) -> Result<String, Error> {
        let selected = self.selection.as_ref().filter(|it| it.find(id).is_some());
        let drops = selected.and_then(|it| it.find(id)).is_some_and(|it| it.dropped());
        let mut lines = Vec::new();
        let test = self.preview.as_ref().and_then(|preview| preview.find(id));
        match (test.map(|test| (test.fate, &test.after_verb)), selected) {
            (Some((Fate::Runs, Some(reason))), _) => {
                let until = if drops { ", although the selection would leave it out" } else { "" };
                lines.push(format!("{id} runs{}{until}", because(reason)));
            }
            (Some((Fate::Owed, reason)), _) => {
                let reason = reason.as_deref().map(because).unwrap_or_default();
                lines.push(format!("{id} is put off by quick, and stays owed{reason}"));
            }
            (Some((Fate::Skipped, _)), None) => {
                lines.push(format!("{id} is skipped: it has passed on today's inputs"));
            }
            (fate, selection) => {
                let agrees = fate.is_some_and(|(fate, _)| (fate == Fate::Skipped) == drops);
                match self.preview.as_ref().filter(|_| !agrees || selection.is_none()) {
                    Some(preview) => {
                        let does = if test.is_none_or(Item::runs) { "runs" } else { "is left out" };
                        lines.push(format!("{id} {does}: {}", preview.messages.join(". ")));
                    }
                    None => {
                        lines.extend(selection.map(|it| self.in_selection(it, id)).transpose()?)
                    }
                }
            }
        }
        lines
            .extend(test.and_then(|it| it.passed.as_ref()).map(|at| format!("It passed at {at}.")));
        lines.extend(self.last_build(id));
        Ok(lines.join("\n"))
    }

    fn last_build(&self, id: &str) -> Option<String> {
        let account: Account = files::read_json(&Account::last(&self.job)).ok()?;
        let test = account.find(id).filter(|_| !account.shadow)?;
        let reason = test.after_verb.as_deref().map(because).unwrap_or_default();
        Some(match test.fate {
            Fate::Runs => format!("The last build ran it{reason}."),
            Fate::Owed => "The last build put it off.".into(),
            Fate::Skipped => "The last build skipped it.".into(),
        })
    }

    fn in_selection(&self, selection: &SelectionFile, id: &str) -> Result<String, Error> {
        let job = &self.job;
        // A fresh clone has the selection, but not the recording.
        if let Some(verdict) = selection.find(id).filter(|_| !job.layout.suite().exists()) {
            let state = if verdict.dropped() { "dropped" } else { "kept" };
            let (reason, reduce) = (&verdict.reason, job.command("reduce"));
            return Ok(format!("{id} is {state}: {reason}. For more, make a recording: {reduce}"));
        }
        let file = choose::stored_suite(job)?;
        let verdict = |index: usize| selection.find(&file.tests[index].id);
        let kept: Vec<bool> = (0..file.tests.len())
            .map(|index| verdict(index).is_none_or(|test| !test.dropped()))
            .collect();
        let reason = |index: usize| {
            verdict(index)
                .map_or("new since the selection was made".into(), |it| it.reason.to_string())
        };
        Ok(tsr_suite::explain::explain(&file, &selection.suite(&file)?, &kept, reason, id)?)
    }
}

/// A reason, to follow a verb.
fn because(reason: &str) -> String {
    format!(" {reason}")
}
