//! Each suite class by class, beside the original. A mean of random draws has no classes.

use std::collections::BTreeSet;

use super::{Row, Scored, header, number, text, texts};
use tsr_compare::model::{Entry, Project};

fn suites<'a>(scored: &Scored<'a>) -> impl Iterator<Item = (&'a Project, &'a Entry)> {
    let all = scored.projects.iter().flat_map(|it| it.entries.iter().map(move |entry| (it, entry)));
    all.filter(|(_, entry)| entry.repeats.is_empty())
}

pub fn classes(scored: &Scored) -> Vec<Row> {
    let counters = ["branches", "lines", "methods", "mutants"];
    let columns = counters.map(|it| format!("{it},{it}_original,{it}_reduced")).join(",");
    let mut rows = header(&format!("project,tool,class,{columns}"));
    for (project, entry) in suites(scored) {
        let counts = project.original.classes.iter().zip(&entry.suite.classes);
        for ((class, all), (original, reduced)) in project.classes.iter().zip(counts) {
            let mut row = texts([&project.name, &entry.name, class]);
            for counter in 0..counters.len() {
                row.extend([all, original, reduced].map(|counts| counts[counter].to_string()));
            }
            rows.push(row);
        }
    }
    rows
}

pub fn test_classes(scored: &Scored) -> Vec<Row> {
    let columns = ["tests", "millis", "bytes"].map(|it| format!("{it}_original,{it}_reduced"));
    let mut rows = header(&format!("project,tool,class,{}", columns.join(",")));
    for (project, entry) in suites(scored) {
        let both = [&project.original.test_classes, &entry.suite.test_classes];
        for class in both.iter().flat_map(|it| it.keys()).collect::<BTreeSet<_>>() {
            let both = both.map(|classes| classes.get(class).copied().unwrap_or_default());
            // A class that one suite lacks counts 0 there, in whatever the other knows.
            let (timed, sized) =
                (both[0].millis.or(both[1].millis), both[0].bytes.or(both[1].bytes));
            let mut row = texts([&project.name, &entry.name, class]);
            row.extend(both.map(|it| it.tests.to_string()));
            row.extend(both.map(|it| number(timed.map(|_| it.millis.unwrap_or(0.0)))));
            row.extend(both.map(|it| number(sized.map(|_| it.bytes.unwrap_or(0)))));
            rows.push(row);
        }
    }
    rows
}

pub fn lost_mutants(scored: &Scored) -> Vec<Row> {
    let mut rows = header("project,tool,mutant,file,line,description,killed_by");
    for (project, entry) in suites(scored) {
        let Some(faults) = &project.faults else { continue };
        for mutant in entry.suite.lost.iter().map(|&index| &faults.killed[index]) {
            let (file, line) = mutant.place.clone().unzip();
            let mut row = texts([&project.name, &entry.name]);
            row.extend([mutant.number.to_string(), text(&file.unwrap_or_default()), number(line)]);
            row.extend(texts([&mutant.description, &mutant.killer]));
            rows.push(row);
        }
    }
    rows
}
