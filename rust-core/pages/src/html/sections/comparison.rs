//! All strategies side by side.

use maud::{Markup, html};

use crate::html::charts::{radar, scatter};
use crate::html::widgets::{breakable, legend, length, table, tabs};
use crate::html::{Comparison, Entry, Family};
use tsr_base::format::{percent, percent_if_known};

const FAMILIES: [(&str, &str); 5] = [
    ("c0", "Cover with a refill"),
    ("c1", "Cover"),
    ("c2", "Clustering"),
    ("c3", "Ordering"),
    ("c4", "Given suite"),
];

impl Family {
    pub(crate) fn class(self) -> &'static str {
        FAMILIES[self as usize].0
    }
}

pub fn trade_off(comparison: &Comparison, of_means: bool) -> Markup {
    let entries = &comparison.entries;
    let shown = |key: &(&str, &str)| entries.iter().any(|entry| entry.family.class() == key.0);
    html! {
        section #trade-off {
            h2 { "Time against loss" }
            p.note {
                "Each dot is a reduced suite; tap one, or use the arrow keys, for its name. Lower \
                 right is better. Times are recorded ones. The loss scale is stretched near zero."
                @if of_means { " Dots are means, and hollow if any one project breaks a floor." }
            }
            .pair {
                @if entries.iter().any(|entry| entry.figures.faults_lost.is_some()) {
                    (scatter("Faults lost", entries, |it| it.faults_lost, comparison.fault_floor))
                }
                (scatter("Coverage lost", entries, |it| Some(it.coverage_lost), comparison.coverage_floor))
            }
            (legend(FAMILIES.into_iter().filter(shown).chain([("c3 broken", "Hollow: breaks a floor")])))
            @if let Some(timed) = &comparison.timed { h3 { (timed.title) } (table(timed)) }
        }
    }
}

pub fn ranking(comparison: &Comparison) -> Markup {
    let panels = comparison.scenarios.iter().enumerate().map(|(index, scenario)| {
        let mut ranked: Vec<&Entry> = comparison.entries.iter().collect();
        ranked.sort_by(|a, b| {
            let by_score = b.scores[index].mean.total_cmp(&a.scores[index].mean);
            a.breach
                .is_some()
                .cmp(&b.breach.is_some())
                .then(by_score)
                .then(b.featured.cmp(&a.featured))
        });
        let panel = html! {
            p.note { "Weights: " (scenario.weights) ". Suites within the floors come first." }
            .beside { (ranked_table(&ranked, index)) (radar(&comparison.scenarios, &ranked)) }
        };
        (scenario.name.as_str(), panel)
    });
    html! { section #ranking { h2 { "Ranking by scenario" } (tabs("Scenario", panels)) } }
}

fn ranked_table(ranked: &[&Entry], scenario: usize) -> Markup {
    html! {
        .scroll { table.numbers.ranked {
            thead { tr {
                @for title in ["Suite", "Score", "Recorded time saved", "Coverage lost", "Faults lost", "Tests dropped"] {
                    th { (title) }
                }
            } }
            tbody { @for (rank, entry) in (1..).zip(ranked) {
                @let (score, figures) = (entry.scores[scenario], entry.figures);
                tr.featured[entry.featured].broken[entry.breach.is_some()] {
                    td {
                        span.rank { (rank) } (breakable(&entry.name))
                        @if let Some(breach) = &entry.breach { " " span.tag.breach { (breach) } }
                        @if let Some(remark) = &entry.remark { " " span.tag { (remark) } }
                    }
                    td.score {
                        (format!("{:.3}", score.mean))
                        @if let Some(deviation) = score.deviation {
                            small { (format!(" ±{deviation:.3}")) }
                        }
                        .bar { i class=(entry.family.class()) style={ "width:" (length(score.mean)) } {} }
                    }
                    td { (percent(figures.time_saved)) }
                    td { (percent(figures.coverage_lost)) }
                    td { (percent_if_known(figures.faults_lost)) }
                    td { (percent(figures.tests_dropped)) }
                }
            } }
        } }
    }
}
