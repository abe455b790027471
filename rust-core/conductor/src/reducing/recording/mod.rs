//! A suite file, as a view of the trace of a serial run with JaCoCo's probes.

mod costs;
mod coverage;
mod observed;
pub mod unowned;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use tsr_reduce::Row;

pub use observed::Observed;

use crate::reducing::code::Built;
use crate::reducing::scan::Scan;
use crate::{Error, Job, Role};
use observed::ObservedTest;
use tsr_suite::suite::{self, Code, CoveredClass, Pin, SuiteFile, SuiteTest, Usage};

pub struct Recorded {
    pub file: SuiteFile,
    /// Requirements that were hit outside every test and its set-up.
    pub unowned: Row,
}

impl Recorded {
    /// A suite with all that verifying needs. It follows the run, and a scan.
    pub fn read(job: &Job, built: &Built, code: Code) -> Result<Recorded, Error> {
        let observed = Observed::read(&job.layout.traces())?;
        let mut recorded = Recorded::of(&observed, requirements(&observed, &job.scanned()?));
        recorded.file.name = job.execution.module.clone();
        recorded.file.recording = Some(Usage {
            code,
            touched: touched(&observed, built),
            odd_names: observed.tests.values().any(|test| test.odd_name),
            unowned: unowned::by_class(&recorded.file, &recorded.unowned),
            ..Usage::default()
        });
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
                observed.unmirrored(id),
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
        .filter(|(role, class)| {
            *role == Role::Main || *role == Role::Sibling && ran.contains(class.name.as_str())
        })
        .filter(|(_, class)| !class.probes.is_empty() && taken.insert(&class.name))
        .map(|(role, class)| CoveredClass { sibling: role == Role::Sibling, ..class.clone() })
        .collect();
    classes.sort_by(|a, b| a.name.cmp(&b.name));
    classes
}

/// For each top-level test class, the classes through which it may share state with another.
fn touched(observed: &Observed, built: &Built) -> BTreeMap<String, BTreeSet<String>> {
    let with_named = |(class, entered): (&String, &BTreeSet<String>)| {
        (class.clone(), entered | &built.named_by(class))
    };
    observed.entered.iter().map(with_named).collect()
}

/// When in doubt, a test runs.
fn reason_to_pin(
    test: &ObservedTest,
    failed: bool,
    has_probes: bool,
    rewritten: Option<&str>,
    unmirrored: Option<&str>,
) -> Option<Pin> {
    Some(match (&test.unaddressable, rewritten, unmirrored) {
        _ if failed && test.passed => Pin::Flaky,
        _ if failed => Pin::Failed,
        (Some(why), ..) => Pin::Unaddressable(why.clone()),
        _ if test.incomplete && !test.passed => Pin::Skipped,
        _ if test.overlapped => Pin::Overlapped,
        (_, Some(class), _) => Pin::Rewritten(class.into()),
        (.., Some(class)) => Pin::TooLarge(class.into()),
        _ if !has_probes => Pin::Probeless,
        _ => return None,
    })
}
