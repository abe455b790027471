//! The evidence for a dropped test: which kept tests stand in for it, and what they miss.

use tsr_base::format::{duration, percent};

use super::Case;
use tsr_base::words::counted;

pub fn evidence(case: &Case) -> Vec<String> {
    let mut lines = Vec::new();
    let stand_ins = tsr_reduce::stand_ins_of(case.suite, case.kept, case.test);
    if !stand_ins.is_empty() {
        lines.push(
            "\nThese kept tests stand in for it (similarity is the cosine, from 0 to 1):".into(),
        );
        lines.push(row("similarity", "covers of it", "time", "test"));
        lines.extend(stand_ins.iter().map(|&other| stand_in(case, other as usize)));
    }
    let lost = case.beyond(|other| case.kept[other]);
    if !lost.is_empty() {
        lines.push(format!("\nNo kept test covers {}:", lost.amount()));
        lines.extend(lost.listing());
    } else if !stand_ins.is_empty() {
        lines.push("\nThe kept tests cover all that it covers.".into());
    }
    match case.own_kills() {
        0 => {}
        lost => {
            lines.push(format!("It kills {} that no kept test kills.", counted(lost, "mutant")))
        }
    }
    lines
}

fn stand_in(case: &Case, other: usize) -> String {
    let (own, theirs) = (&case.suite.tests[case.test].covers, &case.suite.tests[other].covers);
    let shared = own.iter().filter(|&requirement| theirs.contains(requirement)).count() as f64;
    let cosine = shared / (own.len() as f64 * theirs.len() as f64).sqrt();
    let record = &case.file.tests[other];
    let time = record.millis.map_or("?".into(), duration);
    row(&format!("{cosine:.3}"), &percent(100.0 * shared / own.len() as f64), &time, &record.id)
}

fn row(similarity: &str, share: &str, time: &str, test: &str) -> String {
    format!("  {similarity:>10}  {share:>12}  {time:>8}  {test}")
}
