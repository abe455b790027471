//! What the reasons mean, and advice that works where a page was made.

use std::path::Path;

use crate::html::{Quoting, Snippet, Wording};
use tsr_base::files::from_here;
use tsr_reduce::Reason;

use tsr_suite::suite::{Granularity, Pin};

/// Where the user is, which decides how a command or a setting is spelt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Host {
    Maven,
    Gradle,
    /// Each project's suite file, as a shell takes it. A stored assessment names none.
    Cli {
        suites: Vec<String>,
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
    pub fn cli(suites: &[impl AsRef<Path>]) -> Host {
        Host::Cli { suites: suites.iter().map(|path| quoted(&from_here(path.as_ref()))).collect() }
    }

    /// `project` counts those of the page. `strategy` chose its tests, unless an outside tool did.
    pub(crate) fn wording(
        &self,
        project: usize,
        strategy: Option<&str>,
        granularity: Option<Granularity>,
    ) -> Wording {
        let reasons = REASONS.iter().map(|(it, meaning)| (it.to_string(), meaning.to_string()));
        let pins = PINS.iter().map(|(it, meaning)| (it.to_string(), meaning.to_string()));
        let by = granularity.map(|it| format!(" --granularity {it}")).unwrap_or_default();
        let explain = match self {
            Host::Maven => Some("mvn tsr:explain -Dtsr.test=".into()),
            Host::Gradle => Some("gradle tsrExplain --test ".into()),
            Host::Cli { suites } => (suites.get(project).zip(strategy)).map(|(suite, name)| {
                format!("tsr explain {suite} --strategy {}{by} ", quoted(name))
            }),
        };
        let explain = explain.map(|before| Snippet {
            purpose: "To see what it covers:",
            before,
            quoting: Quoting::Shell,
            after: "",
        });
        Wording {
            advice: "Keep a dropped test if it checks something that its stand-ins don't: \
                     \"Keep it\" has the line to paste."
                .into(),
            snippets: [self.keeping()].into_iter().chain(explain).collect(),
            meanings: reasons.chain(pins).collect(),
            ..Wording::default()
        }
    }

    pub(crate) fn keeping(&self) -> Snippet {
        let (purpose, before, quoting, after) = match self {
            Host::Maven => (
                "In the POM's properties, with commas between several tests:",
                "<tsr.keep>",
                Quoting::Xml,
                "</tsr.keep>",
            ),
            Host::Gradle => (
                "In gradle.properties, with commas between several tests:",
                "tsr.keep=",
                Quoting::Properties,
                "",
            ),
            Host::Cli { .. } => (
                "In the suite file, in place of this test's id:",
                "\"id\": ",
                Quoting::Json,
                ", \"pinned\": \"kept by hand\"",
            ),
        };
        Snippet { purpose, before: before.into(), quoting, after }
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

fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or(word.into(), String::from)
}
