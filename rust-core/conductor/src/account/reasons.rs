//! Why tests run, in words.

use std::cmp::Reverse;
use std::collections::HashMap;

use tsr_base::words::{number, shortened};
use tsr_impact::decide::{Reason, Verdict};
use tsr_impact::input::Kind;

use super::causes::Cause;
use super::inputs::{self, class, subject};

const CAUSES_SHOWN: usize = 3;

/// Such as `19 back for Parser.parseBody`, from the verdicts of dropped tests.
pub fn of_returning(verdicts: &[Verdict]) -> String {
    tally(verdicts.iter().filter_map(|it| Some((words(it.reason?, true), 1))), " back")
}

/// Each reason comes with its number of tests, and `verb` follows each number.
pub fn tally(reasons: impl Iterator<Item = (String, usize)>, verb: &str) -> String {
    let mut by_words: HashMap<String, usize> = HashMap::new();
    reasons.for_each(|(words, tests)| *by_words.entry(words).or_default() += tests);
    let mut causes: Vec<(String, usize)> = by_words.into_iter().collect();
    causes.sort_by_key(|(words, tests)| (Reverse(*tests), words.clone()));
    if causes.len() > CAUSES_SHOWN + 1 {
        let rest = causes.split_off(CAUSES_SHOWN);
        let words = format!("for {} other reasons", number(rest.len()));
        causes.push((words, rest.iter().map(|(_, tests)| tests).sum()));
    }
    let causes = causes.iter().map(|(words, tests)| format!("{}{verb} {words}", number(*tests)));
    causes.collect::<Vec<_>>().join(", ")
}

/// What follows a number of tests.
pub fn words(reason: Reason, after_verb: bool) -> String {
    match reason {
        Reason::New if after_verb => "with no record yet".into(),
        Reason::New => "new".into(),
        Reason::FailedLastTime if after_verb => "for failing last time".into(),
        Reason::FailedLastTime => "failed last time".into(),
        Reason::Flaky if after_verb => "for being flaky".into(),
        Reason::Flaky => "flaky".into(),
        Reason::Listed => "for tsr.keep".into(),
        Reason::Searched => "for a new search of their class".into(),
        Reason::Tied => "tied to those".into(),
        Reason::StandIn(input) => format!("for an edited stand-in in {}", class(&input.name)),
        Reason::Changed(input) if input.kind == Kind::Test && !after_verb => "edited".into(),
        Reason::Changed(input) => format!("for {}", shortened(&subject(input))),
    }
}

pub fn cause(reason: Reason) -> Cause {
    match reason {
        Reason::New | Reason::FailedLastTime | Reason::StandIn(_) => Cause::Test,
        Reason::Flaky => Cause::Flaky,
        Reason::Listed => Cause::Listed,
        Reason::Searched | Reason::Tied => Cause::Tied,
        Reason::Changed(input) => inputs::cause(input),
    }
}
