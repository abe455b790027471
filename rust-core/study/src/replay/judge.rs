//! Compares a commit's build with tsr and its full build.
//!
//! A difference is held against tsr unless two builds of the same kind differ in the same way. So
//! the builds are repeated, but only as far as there is something to explain.

use serde::{Deserialize, Serialize};
use tsr_base::words::shortened;
use tsr_pages::replay::{Judged, Status};

use super::coverage::Coverage;
use super::results::{Build, Test};

/// A commit's builds, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Turn {
    WithTsr,
    Full,
    FullAgain,
    /// From the ledger that the first started with.
    WithTsrAgain,
}

pub enum Next {
    Build(Turn),
    Judged(Judged),
    /// Neither build got as far as a test.
    Broken,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Judge {
    /// Of the commit under way, by [`Turn`].
    builds: Vec<Build>,
    /// The probes in which two full builds of any commit have differed.
    by_chance: Coverage,
    /// Those that a build was repeated for, which is done once for each.
    examined: Coverage,
}

impl Judge {
    pub fn take(&mut self, build: Build) -> Next {
        self.builds.push(build);
        if let [with_tsr, full, again] = &self.builds[..]
            && let Some(differing) = differing_probes(full, again)
        {
            self.examined.add(differing.clone());
            self.examined.add(differing_probes(with_tsr, full).unwrap_or_default());
            self.by_chance.add(differing);
        }
        let next = match &self.builds[..] {
            [] | [_] => Next::Build(Turn::Full),
            [with_tsr, full] if with_tsr.broke() && full.broke() => Next::Broken,
            [with_tsr, full, repeats @ ..] => {
                let judged = self.compare(with_tsr, full, repeats);
                let has_new_probes = differing_probes(with_tsr, full)
                    .is_some_and(|it| !it.classes_beyond(&self.examined).is_empty());
                match repeats {
                    [] if judged.result_differs() || has_new_probes => Next::Build(Turn::FullAgain),
                    [_] if judged.result_differs() => Next::Build(Turn::WithTsrAgain),
                    _ => Next::Judged(judged),
                }
            }
        };
        if !matches!(next, Next::Build(_)) {
            self.builds.clear();
        }
        next
    }

    fn compare(&self, with_tsr: &Build, full: &Build, repeats: &[Build]) -> Judged {
        let twins = || [full, with_tsr].into_iter().zip(repeats);
        let flips = |test: &Test, a: &Build, b: &Build| a.failed.contains(test) && b.clears(test);
        let is_flaky = |test: &&Test| twins().any(|(a, b)| flips(test, a, b) || flips(test, b, a));
        let (flaky, differing): (Vec<&Test>, Vec<&Test>) =
            full.failed.symmetric_difference(&with_tsr.failed).partition(is_flaky);
        let names = |tests: &[&Test], is_wanted: &dyn Fn(&Test) -> bool| {
            tests.iter().filter(|test| is_wanted(test)).map(|test| shortened(&test.id)).collect()
        };
        // What a build never reached for a flaky failure upstream, its repeat can tell.
        let caught_again = |test: &Test| repeats.get(1).is_some_and(|it| it.failed.contains(test));
        Judged {
            with_tsr: with_tsr.spent,
            full: full.spent,
            reasons: with_tsr.reasons.clone(),
            failures: full.failed.iter().filter(|test| !flaky.contains(test)).count(),
            missed: names(&differing, &|test| full.failed.contains(test) && !caught_again(test)),
            false_failures: names(&differing, &|test| full.clears(test)),
            flaky: names(&flaky, &|_| true),
            status: match (with_tsr.passed, full.passed) {
                (true, true) => Status::BothPass,
                (false, false) => Status::BothFail,
                _ if twins().any(|(a, b)| a.passed != b.passed) => Status::Flaky,
                (true, false) => Status::PassesOnlyWithTsr,
                (false, true) => Status::FailsOnlyWithTsr,
            },
            coverage: differing_probes(with_tsr, full).map(|it| it.classes_beyond(&self.by_chance)),
        }
    }
}

/// `None` without JaCoCo, and if the builds ended differently, since a failure cuts a test short.
fn differing_probes(a: &Build, b: &Build) -> Option<Coverage> {
    let has_data = a.coverage.is_some() || b.coverage.is_some();
    let [ours, theirs] = [a, b].map(|build| build.coverage.clone().unwrap_or_default());
    (has_data && a.passed == b.passed && a.failed == b.failed).then(|| ours.against(&theirs))
}
