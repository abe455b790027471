//! Why tests run, in words.

use std::cmp::Reverse;
use std::collections::HashMap;

use tsr_impact::coarse;
use tsr_impact::decide::{Reason, Verdict};
use tsr_impact::input::{Input, Kind};
use tsr_suite::words::{number, shortened};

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

/// What an input is, to follow `for`.
pub fn subject(input: &Input) -> String {
    let Input { kind, name, member, .. } = input;
    match kind {
        Kind::Outside if member == "connection" => format!("connecting to {name}"),
        Kind::Outside if member == "process" => format!("starting {name}"),
        Kind::Outside => format!("loading {name}"),
        Kind::Platform | Kind::Machine | Kind::Search => format!("a change of {name}"),
        Kind::Declared => format!("{name} in tsr.inputs"),
        Kind::Jar => format!("the dependency {name}"),
        Kind::Missing => format!("the new class {}", name.replace('/', ".")),
        Kind::Property | Kind::Sets => format!("the property {name}"),
        Kind::Properties => "the build's system properties".into(),
        Kind::Variable => format!("the variable {name}"),
        Kind::Variables => "the build's variables".into(),
        Kind::Resource | Kind::Resources | Kind::File | Kind::Exists | Kind::Left => name.clone(),
        Kind::Listing => format!("the folder {name}"),
        Kind::Test | Kind::Method | Kind::Field | Kind::Probe => {
            match member.split(['(', ';']).next() {
                Some("<init>") => format!("new {}", class(name)),
                Some("<clinit>") => format!("the static initialiser of {}", class(name)),
                member => format!("{}.{}", class(name), member.unwrap_or_default()),
            }
        }
        Kind::Fixture => format!("the set-up of {}", class(name)),
        Kind::Header => format!("the declaration of {}", class(name)),
        Kind::Dispatch => format!("what {} overrides", class(name)),
        Kind::Fields => format!("the fields of {}", class(name)),
        Kind::Methods => format!("the methods of {}", class(name)),
        Kind::Roster => format!("the tests of {}", class(name)),
        Kind::Class => format!("the class {}", class(name)),
        Kind::Lost => format!("{}, of which tsr lost track", class(name)),
        Kind::Coarse if member == coarse::JAVA => "a change of the Java version".into(),
        Kind::Coarse if member == coarse::ANNOTATIONS => format!("the annotations of {name}"),
        Kind::Coarse => format!("the {member} {name}"),
    }
}

/// Without its package. An anonymous class goes by the class around it.
fn class(stable_name: &str) -> String {
    let named = stable_name.split(';').next().unwrap_or_default();
    named.rsplit('/').next().unwrap_or_default().trim_end_matches('$').replace('$', ".")
}
