//! The evidence for a kept test: what would be lost without it.

use super::Case;
use tsr_base::words::{counted, some_of};

pub fn evidence(case: &Case) -> Vec<String> {
    let mut lines = Vec::new();
    let tests = case.suite.tests.iter().zip(case.kept);
    let needing = tests.filter(|(other, kept)| **kept && other.needs.contains(&(case.test as u32)));
    let needing: Vec<&str> = needing.map(|(other, _)| other.id.as_str()).collect();
    if !needing.is_empty() {
        lines.push(format!("It must run with {}.", some_of(needing)));
    }
    let among_kept = case.beyond(|other| case.kept[other]);
    let among_all = case.beyond(|_| true);
    if !among_all.is_empty() {
        lines.push(format!("\nNo other test covers {}:", among_all.amount()));
        lines.extend(among_all.listing());
    }
    if among_kept != among_all {
        lines.push(format!("\nNo other kept test covers {}:", among_kept.amount()));
        lines.extend(among_kept.listing());
    } else if among_kept.is_empty() && !case.file.tests[case.test].covers.is_empty() {
        lines.push("\nOther kept tests cover all of that too.".into());
    }
    match case.own_kills() {
        0 => {}
        own => lines
            .push(format!("\nIt kills {} that no other kept test kills.", counted(own, "mutant"))),
    }
    lines
}
