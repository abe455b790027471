//! The page of an assessment of one project, or of a study of several.

mod answer;
mod comparison;
mod details;
pub mod overview;
mod pairing;
mod study;

use tsr_base::format::percent_if_known;
use tsr_compare::Scored;

use crate::Host;
use crate::html::{self, Answer, Page};

/// What the page opens with, for the console and for the overview of all modules.
pub struct Gist {
    pub headline: String,
    /// The percentage of the time that is saved.
    pub saved: f64,
    pub figures: String,
    pub adoption: Option<String>,
    pub near_misses: Vec<String>,
    pub alerts: Vec<String>,
    pub notes: Vec<String>,
}

/// `tables` names the CSV files that lie beside the page.
pub fn page(scored: &Scored, host: &Host, tables: &[&str]) -> (String, Gist) {
    let details = |number| details::project(scored, number, host);
    let links = tables.iter().map(|&name| (name.into(), name.into())).collect();
    let page = Page {
        title: if scored.is_study() { "Study" } else { "Assessment" },
        project: scored.projects.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", "),
        answer: Answer { links, ..answer::answer(scored, host) },
        comparison: Some(comparison::comparison(scored)),
        study: scored.is_study().then(|| study::study(scored)),
        projects: (0..scored.each.len()).map(details).collect(),
        ..Page::default()
    };
    (html::render(&page), Gist::of(page.answer))
}

impl Gist {
    fn of(Answer { headline, tiles, adoption, near_misses, alerts, notes, .. }: Answer) -> Gist {
        let figures =
            tiles.iter().map(|it| format!("{} {}", it.label, percent_if_known(it.percent)));
        let near_miss = |(words, setting)| format!("Near miss: {words}. To allow it: {setting}");
        Gist {
            headline,
            saved: tiles.first().and_then(|tile| tile.percent).unwrap_or(0.0),
            figures: figures.collect::<Vec<_>>().join(" · "),
            adoption,
            near_misses: near_misses.into_iter().map(near_miss).collect(),
            alerts,
            notes,
        }
    }
}
