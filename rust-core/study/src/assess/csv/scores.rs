//! Each suite's criteria and scores.

use tsr_assess::Metrics;

use super::{Row, Scored, figures, header, number, text, texts};
use tsr_compare::{METRIC_COLUMNS, ORIGINAL};

/// The table that `tsr score` reads.
pub fn metrics(scored: &Scored) -> Vec<Row> {
    let mut rows = vec![texts(METRIC_COLUMNS)];
    for project in scored.projects {
        let row = |tool, metrics: Metrics| {
            [texts([&project.name, tool]), metrics.0.map(number).into()].concat()
        };
        rows.push(row(ORIGINAL, project.original.run.metrics));
        rows.extend(project.entries.iter().map(|entry| row(&entry.name, entry.metrics())));
    }
    rows
}

fn scenario_columns(scored: &Scored) -> String {
    let names = scored.scoring.scenarios.iter().map(|(name, _)| name.replace([' ', '-'], "_"));
    names.map(|name| format!("score_{name}")).collect::<Vec<_>>().join(",")
}

fn status(breaks_floor: bool) -> &'static str {
    if breaks_floor { "breaks a floor" } else { "within the floors" }
}

pub fn scores(scored: &Scored) -> Vec<Row> {
    let scenarios = scenario_columns(scored);
    let mut rows = header(&format!(
        "project,tool,status,{scenarios},score_sd,runs,rs,rt,rc,rf,rf_low,rf_high,wall_millis,failure"
    ));
    let columns = rows[0].len();
    for (project, ranking) in scored.projects.iter().zip(&scored.each) {
        for placing in ranking.0.iter().flat_map(|standing| &standing.placings) {
            let (entry, faults) = (placing.entry, project.faults.as_ref());
            let interval = faults.zip(placing.figures.rf).and_then(|(it, lost)| it.interval(lost));
            let mut row = texts([&project.name, &entry.name, status(!placing.breaches.is_empty())]);
            row.extend(placing.scores.iter().map(|score| score.mean.to_string()));
            row.extend([placing.scores[0].deviation.to_string(), entry.runs().count().to_string()]);
            row.extend(figures(placing.figures));
            row.extend([interval.map(|it| it.0), interval.map(|it| it.1)].map(number));
            row.extend([number(project.wall_millis.get(&entry.name)), String::new()]);
            rows.push(row);
        }
        for (name, cause) in &project.failures {
            let mut row = texts([&project.name, name, "failed"]);
            row.resize(columns - 1, String::new());
            row.push(text(cause));
            rows.push(row);
        }
    }
    rows
}

pub fn totals(scored: &Scored) -> Vec<Row> {
    let mut rows =
        header(&format!("tool,status,projects,{},rs,rt,rc,rf", scenario_columns(scored)));
    for standing in &scored.overall.0 {
        let mut row = texts([standing.name, status(standing.breaks_floor())]);
        row.push(standing.placings.len().to_string());
        row.extend((0..scored.scoring.scenarios.len()).map(|it| standing.score(it).to_string()));
        row.extend(figures(standing.figures()));
        rows.push(row);
    }
    rows
}
