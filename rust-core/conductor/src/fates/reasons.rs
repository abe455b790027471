//! Why tests run, in words.

use std::cmp::Reverse;
use std::collections::HashMap;

use tsr_base::words::{number, shortened};
use tsr_impact::decide::{Link, Reason};
use tsr_impact::ids;
use tsr_impact::input::Kind;
use tsr_impact::marks::Place;
use tsr_impact::program::internal;
use tsr_impact::together::Verdict;

use super::causes::Cause;
use super::inputs::{self, class, subject};

const CAUSES_SHOWN: usize = 3;

/// One reason, for each place where it is said.
pub struct Wording {
    pub cause: Cause,
    /// After a number of tests: `3 new`.
    pub counted: String,
    /// After a verb: `3 back with no record yet`.
    pub after_verb: String,
    /// On its own: `new tests`.
    pub heading: String,
}

impl Wording {
    pub fn of(reason: Reason) -> Wording {
        let own = |cause, counted: &str, after_verb: &str, heading: &str| Wording {
            cause,
            counted: counted.into(),
            after_verb: after_verb.into(),
            heading: heading.into(),
        };
        let for_the_sake_of = |cause, what: &str| {
            let words = format!("for {}", shortened(what));
            own(cause, &words, &words, &shortened(what))
        };
        match reason {
            Reason::New => own(Cause::Test, "new", "with no record yet", "new tests"),
            Reason::FailedLastTime => own(
                Cause::Test,
                "failed last time",
                "for failing last time",
                "tests that failed last time",
            ),
            Reason::Flaky => own(Cause::Flaky, "flaky", "for being flaky", "flaky tests"),
            Reason::Tied => {
                own(Cause::Tied, "tied to those", "tied to those", "tests that are tied to others")
            }
            Reason::Changed(input) if input.kind == Kind::Test => Wording {
                counted: "edited".into(),
                heading: "edited tests".into(),
                ..for_the_sake_of(Cause::Test, &subject(input))
            },
            Reason::Changed(input) => for_the_sake_of(inputs::cause(input), &subject(input)),
            Reason::Inherited(input) => for_the_sake_of(
                Cause::Tied,
                &format!("{}, through state that another test leaves", subject(input)),
            ),
            Reason::Unconfirmed => {
                for_the_sake_of(Cause::Test, "a build that failed outside any test")
            }
            Reason::Expired => {
                for_the_sake_of(Cause::Date, "a pass that is too old for tsr.maxAge")
            }
            Reason::Distrusted => {
                for_the_sake_of(Cause::Platform, "an unreadable file in the ledger")
            }
            Reason::ProvesStart(input) => for_the_sake_of(
                Cause::Declaration,
                &format!("the start of a context with {}", class(&input.name)),
            ),
            Reason::ProvesBystander(mark) => for_the_sake_of(
                Cause::Dependency,
                &format!("a check that the JDBC driver of {} stays unused", mark.name),
            ),
            Reason::Listed => for_the_sake_of(Cause::Listed, "tsr.keep"),
            Reason::Unfiltered => for_the_sake_of(Cause::Listed, "the selection"),
            Reason::Searched => for_the_sake_of(Cause::Tied, "a new search of their class"),
            Reason::StandIn(input) => for_the_sake_of(
                Cause::Test,
                &format!("an edited stand-in in {}", class(&input.name)),
            ),
            Reason::ReadsFrom(link) => for_the_sake_of(
                Cause::Tied,
                &format!("what {} leaves in {}", test(link), place(link)),
            ),
            Reason::WritesFor(link) if link.test.is_empty() => for_the_sake_of(
                Cause::Tied,
                &format!("the sake of new tests, which use {}", place(link)),
            ),
            Reason::WritesFor(link) => for_the_sake_of(
                Cause::Tied,
                &format!("the sake of {}, which uses {}", test(link), place(link)),
            ),
        }
    }
}

fn test(link: Link) -> String {
    format!("{}.{}", class(&internal(ids::class_of(link.test))), ids::method_of(link.test))
}

fn place(link: Link) -> String {
    match Place::of(link.place) {
        Place::Field(owner, name) => format!("{}.{name}", class(owner)),
        Place::Property(name) => format!("the property {name}"),
        Place::Properties("") => "the system properties".into(),
        Place::Properties(beginning) => format!("the properties that begin with {beginning}"),
        Place::File(path) => path.into(),
        Place::Objects(owner) => format!("an object of {}", class(owner)),
        Place::Library(package) => format!("the static state of {}", package.replace('/', ".")),
        Place::Named(words) => words.into(),
    }
}

/// Such as `19 back for Parser.parseBody`, from the verdicts of dropped tests.
pub fn of_returning(verdicts: &[&Verdict]) -> String {
    tally(verdicts.iter().filter_map(|it| Some((Wording::of(it.reason?).after_verb, 1))), " back")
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
