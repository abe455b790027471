//! What a replay found, in words for the console and as a page.

mod page;
mod verdict;

use serde::{Deserialize, Serialize};
use tsr_base::words::{at_most, counted, duration, number, percent, some_of};

pub use page::page;
pub use verdict::Verdict;

const NAMES_SHOWN: usize = 20;

#[derive(Serialize, Deserialize)]
pub struct Commit {
    /// Its id and its title.
    pub name: String,
    /// `None` if it does not build.
    pub judged: Option<Judged>,
}

/// The builds of a commit, with tsr and without.
#[derive(Default, Serialize, Deserialize)]
pub struct Judged {
    pub with_tsr: Spent,
    pub full: Spent,
    /// What brought tests back, each with their number.
    pub reasons: Vec<(String, usize)>,
    /// How many tests failed without tsr, but for flaky ones.
    pub failures: usize,
    pub missed: Vec<String>,
    /// The tests that fail only under tsr.
    pub false_failures: Vec<String>,
    pub flaky: Vec<String>,
    pub status: Status,
    /// The classes whose coverage differs. `None` if it could not be compared.
    pub coverage: Option<Vec<String>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Spent {
    pub tests: usize,
    /// Of the whole command.
    pub millis: f64,
    pub test_millis: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    BothPass,
    BothFail,
    PassesOnlyWithTsr,
    FailsOnlyWithTsr,
    /// The builds ended differently, but so did two of the same kind.
    Flaky,
}

impl Judged {
    /// Such as `2 of 5 tests, 3.0 s of 4.0 s`.
    pub fn extent(&self) -> String {
        format!("{}, {}", self.tests(), self.time())
    }

    /// Each way in which the builds differ, as a clause.
    pub fn differences(&self) -> Vec<String> {
        let listed = |names: &[String], words: &dyn Fn(usize) -> String| {
            (!names.is_empty())
                .then(|| format!("{}: {}", words(names.len()), at_most(NAMES_SHOWN, names)))
        };
        let status = match self.status {
            Status::PassesOnlyWithTsr => Some("the build passes with tsr, but fails without it"),
            Status::FailsOnlyWithTsr => Some("the build fails with tsr, but passes without it"),
            _ => None,
        };
        let classes = self.coverage.as_deref().unwrap_or_default();
        let all = [
            listed(&self.missed, &|count| format!("missed {}", counted(count, "failure"))),
            listed(&self.false_failures, &|count| {
                format!("{} failed only under tsr", counted(count, "test"))
            }),
            status.map(String::from),
            listed(classes, &|count| format!("coverage differs in {}", counted(count, "class"))),
        ];
        all.into_iter().flatten().collect()
    }

    /// What is worth knowing, but is not held against tsr.
    pub fn remarks(&self) -> Vec<String> {
        let failures = counted(self.failures, "failure");
        let caught = self.failures > 0 && self.missed.is_empty();
        let all = [
            caught.then(|| format!("missed none of {failures}")),
            (self.status == Status::BothFail)
                .then(|| "the build fails with and without tsr".into()),
            (self.status == Status::Flaky).then(|| "the build fails only now and then".into()),
            (!self.flaky.is_empty())
                .then(|| format!("flaky, as a repeat showed: {}", some_of(&self.flaky))),
        ];
        all.into_iter().flatten().collect()
    }

    fn status_differs(&self) -> bool {
        matches!(self.status, Status::PassesOnlyWithTsr | Status::FailsOnlyWithTsr)
    }

    /// Whether a test or the build ended otherwise.
    pub fn result_differs(&self) -> bool {
        self.status_differs() || !self.missed.is_empty() || !self.false_failures.is_empty()
    }

    fn tests(&self) -> String {
        format!("{} of {}", number(self.with_tsr.tests), counted(self.full.tests, "test"))
    }

    fn time(&self) -> String {
        format!("{} of {}", duration(self.with_tsr.millis), duration(self.full.millis))
    }
}

/// Over all commits that were judged.
#[derive(Default)]
pub struct Sum {
    pub commits: usize,
    /// Their times, tests and failures, as if they were one.
    all: Judged,
    other_status: usize,
    other_result: usize,
    coverage_compared: usize,
    other_coverage: usize,
}

impl Sum {
    pub fn of(commits: &[Commit]) -> Sum {
        let mut sum = Sum::default();
        for it in commits.iter().filter_map(|commit| commit.judged.as_ref()) {
            let all = &mut sum.all;
            for (total, spent) in [(&mut all.with_tsr, it.with_tsr), (&mut all.full, it.full)] {
                total.tests += spent.tests;
                total.millis += spent.millis;
            }
            all.failures += it.failures;
            all.missed.extend_from_slice(&it.missed);
            all.false_failures.extend_from_slice(&it.false_failures);
            sum.commits += 1;
            sum.other_status += usize::from(it.status_differs());
            sum.other_result += usize::from(it.result_differs());
            sum.coverage_compared += usize::from(it.coverage.is_some());
            sum.other_coverage +=
                usize::from(it.coverage.as_ref().is_some_and(|it| !it.is_empty()));
        }
        sum
    }

    pub fn extent(&self, mode: &str) -> String {
        format!(
            "over {}, the {mode} mode took {:.0}% of the time, {}, ran {}, and missed {}",
            counted(self.commits, "commit"),
            100.0 - self.saving(),
            self.all.time(),
            self.all.tests(),
            none_or(self.all.missed.len(), "failure"),
        )
    }

    pub fn comparison(&self) -> String {
        let compared = counted(self.coverage_compared, "commit");
        let coverage = match (self.coverage_compared, self.other_coverage) {
            (0, _) => "coverage was not compared".into(),
            (_, 0) => format!("coverage was the same in the {compared} compared"),
            (_, other) => format!("coverage differed in {other} of the {compared} compared"),
        };
        format!(
            "{} failed only under tsr, {} had another exit status, and {coverage}",
            none_or(self.all.false_failures.len(), "test"),
            none_or(self.other_status, "build"),
        )
    }

    /// A percentage, which is negative if tsr cost time.
    fn saving(&self) -> f64 {
        percent(self.all.full.millis - self.all.with_tsr.millis, self.all.full.millis)
    }
}

fn none_or(count: usize, noun: &str) -> String {
    if count == 0 { format!("no {noun}") } else { counted(count, noun) }
}
