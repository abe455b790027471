//! One page for the assessments of all the modules of a build.
//!
//! No module knows which is the last, so each leaves a card and draws the page of all cards so far.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsr_base::files::{self, FileError};
use tsr_base::format::{percent, percent_if_known};
use tsr_base::words::counted;
use tsr_conductor::Job;
use tsr_pages::{Answer, Bar, Bars, Page};

#[derive(Serialize, Deserialize)]
struct Card {
    module: String,
    /// From the folder of the whole build.
    page: PathBuf,
    saved: f64,
    lines: Vec<String>,
    alerts: Vec<String>,
}

/// Returns the page, unless this is a build of one module, whose own `page` says it all.
pub fn add(job: &Job, page: &Path, answer: &Answer) -> Result<Option<PathBuf>, FileError> {
    let (root, module) = (&job.layout.whole_build, job.execution.label());
    let card = Card {
        module,
        page: files::relative(page, root).into(),
        saved: answer.tiles.first().and_then(|tile| tile.percent).unwrap_or(0.0),
        lines: [answer.headline.clone(), figures(answer)]
            .into_iter()
            .chain(answer.adoption.clone())
            .collect(),
        alerts: answer.alerts.clone(),
    };
    let (store, lock) = (root.join("assessed.json"), root.join("assessed.lock"));
    let locked = std::fs::create_dir_all(root).and_then(|()| File::create(&lock));
    let _locked =
        locked.and_then(|it| it.lock().map(|()| it)).map_err(FileError::writing(&lock))?;
    let mut cards: Vec<Card> = files::read_json(&store).unwrap_or_default();
    cards.retain(|other| other.page != card.page && root.join(&other.page).exists());
    cards.push(card);
    cards.sort_by(|a, b| a.module.cmp(&b.module));
    files::write_json(&store, &cards)?;
    if cards.len() == 1 && page.starts_with(root) {
        return Ok(None);
    }
    let path = root.join("assessments.html");
    files::write(&path, tsr_pages::render(&overview(cards))).map(|()| Some(path))
}

fn figures(answer: &Answer) -> String {
    let each =
        answer.tiles.iter().map(|it| format!("{} {}", it.label, percent_if_known(it.percent)));
    each.collect::<Vec<_>>().join(" · ")
}

fn overview(cards: Vec<Card>) -> Page {
    let answer = Answer {
        headline: format!("{} assessed", counted(cards.len(), "module")),
        summary: "Each module's name leads to its ranking, its lost mutants and its tests.".into(),
        ..Answer::default()
    };
    let bar = |card: Card| Bar {
        name: card.module,
        link: Some(card.page.display().to_string()),
        part: 100.0 - card.saved,
        whole: 100.0,
        figure: format!("{} saved", percent(card.saved)),
        details: card.lines,
        alert: card.alerts.into_iter().reduce(|all, next| format!("{all} {next}")),
    };
    let chart = Bars {
        title: "Each module".into(),
        note: "The time of its best suite, as a share of the full suite's.".into(),
        legend: Some(["Runs", "Saved"]),
        bars: cards.into_iter().map(bar).collect(),
    };
    Page { title: "Assessments".into(), answer, charts: vec![chart], ..Page::default() }
}
