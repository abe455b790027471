//! All strategies and tools, as the page shows them side by side.

use std::collections::BTreeMap;

use crate::html::{Comparison, Entry, Family, Scenario, Score, Table};
use tsr_assess::{Criterion, Weights};
use tsr_base::format::{duration, percent};
use tsr_reduce::percent_less;

use tsr_compare::Scored;
use tsr_compare::model::Kind;
use tsr_compare::ranking::Standing;

pub fn comparison(scored: &Scored) -> Comparison {
    let scenarios = &scored.scoring.scenarios;
    let recommended = scored.overall.recommended().map(|standing| standing.name);
    let entry = |standing: &Standing| Entry {
        name: standing.name.into(),
        family: family(standing),
        figures: standing.figures().into(),
        scores: (0..scenarios.len()).map(|scenario| score(standing, scenario)).collect(),
        breach: standing.breach(),
        featured: recommended == Some(standing.name),
        remark: standing.remark().or_else(|| standing.entry().in_use.then(|| "in use".into())),
    };
    Comparison {
        scenarios: scenarios
            .iter()
            .map(|(name, weights)| scenario(name, weights, scored))
            .collect(),
        coverage_floor: scored.scoring.floors.coverage_loss,
        fault_floor: scored.scoring.floors.fault_loss,
        entries: scored.overall.0.iter().map(entry).collect(),
        timed: timed(scored),
    }
}

/// Projects that lack the same criteria have the same weights.
fn scenario(name: &str, weights: &Weights, scored: &Scored) -> Scenario {
    let mut projects: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for project in scored.projects {
        let words = as_used(weights, &project.scale().left_out());
        projects.entry(words).or_default().push(&project.name);
    }
    let each = projects.iter().map(|(words, names)| match projects.len() {
        1 => words.clone(),
        _ => format!("on {}, {words}", names.join(", ")),
    });
    Scenario { name: name.into(), weights: each.collect::<Vec<_>>().join("; ") }
}

/// The weights of the criteria that are known grow to make up for the others.
fn as_used(weights: &Weights, left_out: &[Criterion]) -> String {
    let mut used: Vec<_> = Criterion::ALL.into_iter().zip(weights.0).collect();
    used.retain(|(criterion, _)| !left_out.contains(criterion));
    used.sort_by(|a, b| b.1.total_cmp(&a.1));
    let growth = weights.0.iter().sum::<f64>() / used.iter().map(|it| it.1).sum::<f64>();
    let words = used.iter().map(|(it, weight)| format!("{} {:.4}", it.label(), weight * growth));
    words.collect::<Vec<_>>().join(", ")
}

fn family(standing: &Standing) -> Family {
    match standing.name.split(':').next() {
        _ if standing.entry().kind == Kind::Candidate => Family::Outside,
        Some("balanced" | "budget") => Family::Refill,
        Some("cluster") => Family::Cluster,
        Some("prioritize") => Family::Order,
        _ => Family::Cover,
    }
}

/// The deviation of a mean over projects, whose draws are independent.
fn score(standing: &Standing, scenario: usize) -> Score {
    let variances = standing.placings.iter().map(|it| it.scores[scenario].deviation.powi(2));
    let deviation = variances.sum::<f64>().sqrt() / standing.placings.len() as f64;
    let repeated = !standing.entry().repeats.is_empty();
    Score { mean: standing.score(scenario), deviation: repeated.then_some(deviation) }
}

fn timed(scored: &Scored) -> Option<Table> {
    let placings = scored.overall.0.iter().flat_map(|standing| &standing.placings);
    let rows: Vec<Vec<String>> = placings
        .filter_map(|placing| {
            let (project, name) = (placing.project, &placing.entry.name);
            let (full, reduced) = project.walls(name)?;
            let name =
                if scored.is_study() { format!("{}: {name}", project.name) } else { name.clone() };
            let saved = [percent_less(reduced, full), placing.figures.rt].map(percent);
            Some([name, duration(reduced), duration(full)].into_iter().chain(saved).collect())
        })
        .collect();
    (!rows.is_empty()).then(|| Table {
        title: "Really run".into(),
        note: "A real run also starts the JVM and finds the tests, which no reduction saves."
            .into(),
        head: ["Suite", "Took", "Full suite", "Saved", "By recorded times"]
            .map(String::from)
            .into(),
        rows,
    })
}
