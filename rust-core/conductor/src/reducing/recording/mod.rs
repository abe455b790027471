//! From what the agent observed to a suite file.

mod costs;
mod coverage;
mod events;
mod observed;
pub mod unowned;
mod usage;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use tsr_reduce::Row;

pub use events::RecordingError;
pub use observed::Observed;

use crate::Role;
use crate::reducing::scan::Scan;
use observed::ObservedTest;
use tsr_suite::suite::{self, Code, CoveredClass, Pin, SuiteFile, SuiteTest, Usage};

pub struct Recorded {
    pub file: SuiteFile,
    /// Requirements that were hit outside every test and its set-up.
    pub unowned: Row,
}

impl Recorded {
    /// A suite with all that verifying needs. `scan` must have probes.
    pub fn read(
        recordings: &Path,
        name: &str,
        scan: &Scan,
        code: Code,
    ) -> Result<Recorded, RecordingError> {
        let observed = Observed::read(recordings)?;
        let mut recorded = Recorded::of(&observed, requirements(&observed, scan));
        recorded.file.name = name.into();
        let unowned = unowned::by_class(&recorded.file, &recorded.unowned);
        recorded.file.recording = Some(Usage { unowned, ..usage::of(&observed, scan, code) });
        Ok(recorded)
    }

    /// A suite whose requirements are the probes of `classes`.
    pub fn of(observed: &Observed, classes: Vec<CoveredClass>) -> Recorded {
        let coverage = coverage::Coverage::new(observed, &classes);
        let costs = costs::Costs::of(observed);
        let linked = observed
            .tests
            .iter()
            .flat_map(|(id, test)| test.ties.iter().map(move |tie| (&**id, &**tie)));
        let groups = tsr_impact::ties::groups(linked);
        let record = |(id, test): (&String, &ObservedTest)| SuiteTest {
            id: id.clone(),
            millis: Some(costs.test_millis[id.as_str()]),
            covers: coverage.of_test(id, test),
            pinned: reason_to_pin(
                test,
                observed.failed(id),
                coverage.has_own_probes(test),
                coverage.rewritten(id, test),
            ),
            setups: costs.setups_of(id),
            group: groups.get(id.as_str()).map(|&name| name.into()),
            needs: test
                .needs
                .iter()
                .filter(|needed| observed.tests.contains_key(*needed))
                .cloned()
                .collect(),
            tags: test.tags.iter().cloned().collect(),
            ..SuiteTest::default()
        };
        let tests = observed.tests.iter().map(record).collect();
        let unowned = coverage.unowned();
        let file = SuiteFile {
            version: suite::VERSION,
            requirements: classes.iter().map(|class| class.probes.len() as u64).sum(),
            tests,
            shared_millis: Some(costs.shared_millis),
            setups: costs.setups,
            classes,
            ..SuiteFile::default()
        };
        Recorded { file, unowned }
    }
}

/// The module's main classes, and those of its siblings that ran.
fn requirements(observed: &Observed, scan: &Scan) -> Vec<CoveredClass> {
    let ran: HashSet<&str> = observed.classes.iter().map(|class| class.name.as_str()).collect();
    let mut taken = BTreeSet::new();
    let mut classes: Vec<CoveredClass> = (scan.classes())
        .filter_map(|(role, class)| Some((role, class.coverage.as_ref()?)))
        .filter(|(role, class)| {
            *role == Role::Main || *role == Role::Sibling && ran.contains(class.name.as_str())
        })
        .filter(|(_, class)| !class.probes.is_empty() && taken.insert(&class.name))
        .map(|(role, class)| CoveredClass { sibling: role == Role::Sibling, ..class.clone() })
        .collect();
    classes.sort_by(|a, b| a.name.cmp(&b.name));
    classes
}

/// When in doubt, a test runs.
fn reason_to_pin(
    test: &ObservedTest,
    failed: bool,
    has_probes: bool,
    rewritten: Option<&str>,
) -> Option<String> {
    let reason = match &test.unaddressable {
        _ if failed && test.passed => Pin::Flaky,
        _ if failed => Pin::Failed,
        Some(why) => Pin::Unaddressable(why),
        None if test.incomplete && !test.passed => Pin::Skipped,
        None if test.overlapped => Pin::Overlapped,
        None => rewritten.map(Pin::Rewritten).or((!has_probes).then_some(Pin::Probeless))?,
    };
    Some(reason.to_string())
}
