//! A study's box plots, tests and heat maps, as the page shows them.

use crate::html::{Finding, HeatMap, Panel, Sample, Study, Table, Variable};
use tsr_assess::stats::{ALPHA, Comparison, Effect, Pair, mann_whitney};
use tsr_base::format::{p_value, percent_if_known};

use tsr_compare::Scored;
use tsr_compare::ranking::Standing;
use tsr_compare::study::{Analysis, SIZES, correlations};

const PAIRS_SHOWN: usize = 25;

pub fn study(scored: &Scored) -> Study {
    let projects = scored.projects.len();
    let panels = scored.panels.iter().map(|panel| Panel {
        title: panel.title.clone(),
        note: panel.note.clone(),
        variables: panel.analyses().iter().map(|it| variable(it, projects)).collect(),
    });
    let heat_maps = vec![by_size(scored), by_project(scored)];
    Study {
        best: best(scored),
        pairing: super::pairing::of(scored),
        panels: panels.collect(),
        heat_maps,
    }
}

fn best(scored: &Scored) -> Table {
    let rows = scored.projects.iter().zip(&scored.each).map(|(project, ranking)| {
        let best = ranking.recommended();
        let figures = best.map(Standing::figures).map(|it| [Some(it.rt), Some(it.rc), it.rf]);
        let names = [project.name.clone(), best.map_or("none", |it| it.name).into()];
        [&names[..], &figures.unwrap_or_default().map(percent_if_known)].concat()
    });
    Table {
        title: "The best suite for each project".into(),
        note: "The best score within the floors, when the project stands alone.".into(),
        head: ["Project", "Suite", "Recorded time saved", "Coverage lost", "Faults lost"]
            .map(String::from)
            .into(),
        rows: rows.collect(),
    }
}

fn variable(analysis: &Analysis, projects: usize) -> Variable {
    let samples = analysis.summaries.iter().map(|(name, it)| Sample {
        name: name.to_string(),
        quartiles: [it.min, it.lower_quartile, it.median, it.upper_quartile, it.max],
        mean: it.mean,
        deviation: it.deviation,
    });
    let findings = analysis.comparisons.iter().map(|(scope, comparison)| Finding {
        text: format!("Kruskal-Wallis, {scope}: {}", conclusion(comparison, projects)),
        pairs: (!comparison.pairs.is_empty()).then(|| pairs(analysis, comparison)),
    });
    Variable {
        title: format!("{} ({})", analysis.variable.title, analysis.variable.key),
        samples: samples.collect(),
        findings: findings.collect(),
    }
}

fn conclusion(comparison: &Comparison, projects: usize) -> String {
    let Some(test) = comparison.overall else {
        return "all values are equal, so no test applies.".into();
    };
    let result = format!("H = {:.2}, p = {}", test.statistic, p_value(test.p));
    let differing = comparison.pairs.iter().filter(|pair| pair.significant).count();
    match comparison.pairs.len() {
        0 => format!("{result}: no difference is shown at α = {ALPHA}."),
        _ if differing == 0 && least_p(projects) >= comparison.pair_alpha => format!(
            "{result}: they differ, but {projects} projects are too few to show which pairs do."
        ),
        pairs => format!("{result}: they differ, and so do {differing} of {pairs} pairs."),
    }
}

/// The p-value of two methods whose values, all distinct, do not overlap at all.
fn least_p(projects: usize) -> f64 {
    let values: Vec<f64> = (0..2 * projects).map(|value| value as f64).collect();
    mann_whitney(&values[..projects], &values[projects..]).map_or(1.0, |test| test.p)
}

/// A row for each pair, those that differ most surely first.
fn pairs(analysis: &Analysis, comparison: &Comparison) -> Table {
    let p = |pair: &Pair| pair.test.map_or(1.0, |test| test.p);
    let mut pairs: Vec<&Pair> = comparison.pairs.iter().collect();
    pairs.sort_by(|x, y| p(x).total_cmp(&p(y)).then(y.delta.abs().total_cmp(&x.delta.abs())));
    let row = |pair: &&Pair| {
        let [a, b] = [pair.a, pair.b].map(|index| analysis.summaries[index].0);
        let names = match pair.delta {
            0.0 => format!("{a} = {b}"),
            ..0.0 => format!("{b} > {a}"),
            _ => format!("{a} > {b}"),
        };
        let mark = if pair.significant { "●\u{a0}" } else { "" };
        let test = pair.test.map_or("equal".into(), |test| format!("{mark}{}", p_value(test.p)));
        vec![names, test, format!("{:.2}", pair.delta.abs()), Effect::of(pair.delta).name().into()]
    };
    let mut note = format!(
        "Mann-Whitney's two-sided p, marked ● if under {} (Bonferroni's correction), and Cliff's δ.",
        p_value(comparison.pair_alpha)
    );
    note.extend((pairs.len() > PAIRS_SHOWN).then(|| {
        format!(" These are the first {PAIRS_SHOWN} of {}; study-tests.csv, linked at the top, has all.", pairs.len())
    }));
    Table {
        title: "Pairwise tests".into(),
        note,
        head: ["Pair, the larger first", "p", "δ", "Effect"].map(String::from).into(),
        rows: pairs.iter().take(PAIRS_SHOWN).map(row).collect(),
    }
}

fn by_size(scored: &Scored) -> HeatMap {
    let scenarios = scored.scoring.scenarios.iter().enumerate();
    HeatMap {
        title: "Score against project size".into(),
        note: "Pearson's r over all suites and projects. A dash marks a size that the suite files \
               do not give, or that is the same in all."
            .into(),
        columns: SIZES.map(String::from).into(),
        rows: scenarios
            .map(|(index, (name, _))| {
                (name.to_string(), correlations(&scored.overall, index).into())
            })
            .collect(),
        signed: true,
    }
}

fn by_project(scored: &Scored) -> HeatMap {
    let row = |standing: &Standing| {
        let scores = scored.projects.iter().map(|project| {
            let placing = standing.placings.iter().find(|it| it.project.name == project.name);
            placing.map(|placing| placing.scores[0].mean)
        });
        (standing.name.to_string(), scores.collect())
    };
    HeatMap {
        title: "Score on each project".into(),
        note: format!("Under {}, in the order of the ranking.", scored.scoring.name()),
        columns: scored.projects.iter().map(|project| project.name.clone()).collect(),
        rows: scored.overall.0.iter().map(row).collect(),
        signed: false,
    }
}
