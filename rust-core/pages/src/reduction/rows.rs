//! Each test's row: for a dropped one, what stands in for it and what is lost with it.

use crate::html::TestRow;
use tsr_reduce::Row;

use super::Reduced;
use tsr_base::words::counted;

/// In a larger suite, finding every test's stand-ins would take longer than choosing.
const MOST_TESTS_WITH_STAND_INS: usize = 100_000;

/// `killed` is what the kept tests kill.
pub fn of(Reduced { file, suite, kept, reasons, .. }: &Reduced, killed: &Row) -> Vec<TestRow> {
    let mut stand_ins = match kept.len() {
        ..=MOST_TESTS_WITH_STAND_INS => tsr_reduce::stand_ins(suite, kept),
        _ => Vec::new(),
    }
    .into_iter();
    let kept_tests = file.tests.iter().zip(*kept).filter(|it| *it.1).map(|it| it.0);
    let mut covered = vec![false; file.requirements as usize];
    kept_tests.flat_map(|test| test.covers.iter()).for_each(|it| covered[it as usize] = true);
    let requirement = if file.classes.is_empty() { "requirement" } else { "probe" };

    let tests = file.tests.iter().zip(*kept).zip(*reasons);
    let rows = tests.map(|((test, &kept), reason)| {
        let uncovered = test.covers.iter().filter(|&it| !covered[it as usize]).count();
        let alive = test.kills.iter().filter(|&mutant| !killed.contains(mutant)).count();
        let losses = [(uncovered, requirement, "covers"), (alive, "mutant", "kills")];
        let losses = losses.iter().filter(|(lost, ..)| *lost > 0).map(|(lost, noun, verb)| {
            format!("It {verb} {} that no kept test {verb}.", counted(*lost, noun))
        });
        TestRow {
            id: test.id.clone(),
            invocations: None,
            millis: test.millis,
            kept,
            reason: reason.clone(),
            stand_ins: stand_ins.next().unwrap_or_default(),
            remark: losses.collect::<Vec<_>>().join(" "),
        }
    });
    rows.collect()
}
