//! Every pair of a study's suites, so that the reader can pick any two.

use indexmap::IndexSet;
use tsr_assess::stats::{ALPHA, Effect, cliffs_delta, mann_whitney};
use tsr_base::format::{count, p_value};
use tsr_compare::Scored;
use tsr_compare::ranking::Standing;
use tsr_compare::study::{VARIABLES, Variable};

use crate::html::{PairedFigure, Pairing};

/// It opens with the featured suite, and its nearest miss or else the best of the others.
pub fn of(scored: &Scored) -> Pairing {
    let ranking = &scored.overall;
    let suites: Vec<&Standing> = ranking.0.iter().filter(|it| it.on_all_projects).collect();
    let place = |wanted: &Standing| suites.iter().position(|it| it.name == wanted.name);
    let first = place(ranking.featured()).unwrap_or(0);
    let rival = ranking.near_misses().into_iter().chain(suites.iter().copied()).filter_map(place);
    let second = { rival }.find(|&other| other != first).unwrap_or(first);
    let figures = VARIABLES.iter().rev().filter(|_| !suites.is_empty());
    Pairing {
        projects: scored.projects.iter().map(|project| project.name.clone()).collect(),
        suites: suites.iter().map(|it| it.name.into()).collect(),
        chosen: [first, second],
        figures: figures.filter_map(|variable| figure(variable, &suites)).collect(),
    }
}

/// `None` unless it was measured on every project.
fn figure(variable: &Variable, suites: &[&Standing]) -> Option<PairedFigure> {
    let of = |it: &&Standing| it.placings.iter().map(|it| (variable.of)(&it.figures)).collect();
    let values: Vec<Vec<f64>> = suites.iter().map(of).collect::<Option<_>>()?;
    let all = suites.len() * (suites.len() - 1) / 2;
    let mut findings = IndexSet::new();
    let mut pair =
        |a: usize, b: usize| findings.insert_full(finding(&values[a], &values[b], all)).0;
    let pairs = (0..suites.len()).map(|a| (0..a).map(|b| pair(a, b)).collect()).collect();
    let findings = findings.into_iter().collect();
    Some(PairedFigure { title: variable.title, values, findings, pairs })
}

fn finding(a: &[f64], b: &[f64], pairs: usize) -> String {
    let Some(test) = mann_whitney(a, b) else { return "All values are equal.".into() };
    let significance = match test.p {
        p if p < ALPHA / pairs as f64 => "Significant".into(),
        p if p < ALPHA => {
            format!("Significant alone, but not as one of {} pairs", count(pairs))
        }
        _ => "Not significant".to_owned(),
    };
    let delta = cliffs_delta(a, b).abs();
    let (p, effect) = (p_value(test.p), Effect::of(delta).name());
    format!("{significance} (p = {p}). The effect is {effect} (δ = {delta:.2}).")
}
