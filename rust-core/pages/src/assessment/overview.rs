//! One page for the assessments of all the modules of a build.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tsr_base::format::percent;
use tsr_base::words::counted;

use super::Gist;
use crate::html::{self, Answer, Bar, Bars, Page};

#[derive(Serialize, Deserialize)]
pub struct Card {
    pub module: String,
    /// From the folder of the whole build.
    pub page: PathBuf,
    saved: f64,
    lines: Vec<String>,
    alerts: Vec<String>,
}

impl Card {
    pub fn of(module: String, page: PathBuf, gist: &Gist) -> Card {
        let lines = [&gist.headline, &gist.figures].into_iter().chain(&gist.adoption);
        let lines = lines.chain(&gist.near_misses).cloned().collect();
        Card { module, page, saved: gist.saved, lines, alerts: gist.alerts.clone() }
    }
}

pub fn page(project: String, cards: Vec<Card>) -> String {
    let answer = Answer {
        headline: format!("{} assessed", counted(cards.len(), "module")),
        summary: "Each module's name leads to its ranking, its lost mutants and its tests.".into(),
        ..Answer::default()
    };
    let bar = |card: Card| Bar {
        name: card.module,
        link: Some(card.page.display().to_string()),
        parts: vec![100.0 - card.saved],
        whole: 100.0,
        figure: format!("{} saved", percent(card.saved)),
        details: card.lines,
        alerts: card.alerts,
    };
    let charts = vec![Bars {
        title: "Each module".into(),
        note: "The time of its best suite, as a share of the full suite's.".into(),
        legend: &["Runs", "Saved"],
        bars: cards.into_iter().map(bar).collect(),
    }];
    html::render(&Page { title: "Assessments", project, answer, charts, ..Page::default() })
}
