//! What the reasons mean, and advice that works where a page was made.

use std::path::Path;

use crate::html::Wording;
use tsr_reduce::Reason;

use tsr_suite::suite::Pin;

/// Where the user is, which decides how a command or a setting is spelt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Host {
    Maven,
    Gradle,
    /// `suite` is the suite's path, as a shell takes it.
    Cli {
        suite: String,
    },
}

const REASONS: [(Reason, &str); 12] = [
    (Reason::Pinned, "It is kept whatever the strategy says."),
    (Reason::Needed, "A kept test cannot run without it."),
    (Reason::AddsCoverage, "No other kept test covers all that it covers."),
    (
        Reason::SecondCheck,
        "It adds no coverage, but cheaply checks again what few kept tests check.",
    ),
    (Reason::LargestOfCluster, "Of some tests with much the same coverage, it covers most."),
    (Reason::EarlyInOrder, "The strategy ranks the tests, and keeps the first."),
    (Reason::Covered, "Its stand-ins run all the code that it runs. They may assert other things."),
    (Reason::CoversNothing, "It runs none of the code that was measured."),
    (Reason::OverBudget, "It would add coverage, but does not fit into the time."),
    (Reason::PastTarget, "It would add coverage, but the strategy asks for no more."),
    (Reason::InKeptCluster, "A kept test covers much the same, though not all of it."),
    (Reason::LateInOrder, "The strategy ranks the tests, and drops the last, coverage or not."),
];

const PINS: [(Pin, &str); 6] = [
    (
        Pin::Quick,
        "The strategy would drop it, but the quickest tests stay until tsr.minSaving is spent.",
    ),
    (Pin::SlightSaving, "Dropping tests here would save less than tsr.minSaving, or only noise."),
    (Pin::Probeless, "JaCoCo saw it run no code of the project, so nothing can stand in for it."),
    (Pin::Overlapped, "It ran beside another test, so its own coverage is not known."),
    (Pin::Skipped, "It did not run, so its coverage is not known."),
    (Pin::Unverifiable, "Every reduced suite failed or lost coverage when it was really run."),
];

impl Host {
    pub fn cli(suite: &Path) -> Host {
        let path = suite.to_string_lossy();
        Host::Cli { suite: shlex::try_quote(&path).map_or(path.to_string(), String::from) }
    }

    pub(crate) fn wording(&self) -> Wording {
        let reasons = REASONS.iter().map(|(it, meaning)| (it.to_string(), meaning.to_string()));
        let pins = PINS.iter().map(|(it, meaning)| (it.to_string(), meaning.to_string()));
        let (keep, explain) = match self {
            Host::Maven => ("list it in tsr.keep", "mvn tsr:explain -Dtsr.test=ID"),
            Host::Gradle => ("list it in tsr.keep", "gradle tsrExplain --test ID"),
            Host::Cli { .. } => {
                ("give it a \"pinned\" reason in the suite file", "tsr explain SUITE ID")
            }
        };
        Wording {
            advice: format!("To keep a test, {keep}. To see what it covers, run \"{explain}\"."),
            meanings: reasons.chain(pins).collect(),
            ..Wording::default()
        }
    }

    pub(crate) fn unmeasured_faults(&self) -> String {
        let remedy = match self {
            Host::Maven => "mvn tsr:assess measures",
            Host::Gradle => "gradle tsrAssess measures",
            Host::Cli { .. } => "A suite file that lists each test's \"kills\" shows",
        };
        format!(
            "Tests that cover the same code can check different things. {remedy} the faults that \
             go unnoticed."
        )
    }
}
