//! One project at a time: its clusters, its slow classes, its lost mutants and its tests.

use std::collections::HashMap;

use maud::{Markup, html};

use super::bars::bars;
use super::tests_table::tests_table;
use crate::html::charts::{curve, dendrogram};
use crate::html::widgets::tabs;
use crate::html::{Bar, Bars, Clustering, LostMutant, Project};
use tsr_base::format::{count, duration};

const CLASSES_SHOWN: usize = 10;
const MUTANTS_SHOWN: usize = 2000;

pub fn projects(projects: &[Project]) -> Markup {
    let panels = projects.iter().map(|project| {
        let panel = html! {
            @if projects.len() > 1 { p.shown { (project.name) ", under " b { (project.suite) } } }
            @if !project.clusterings.is_empty() { (clusterings(&project.clusterings)) }
            (slow_classes(project))
            @if let Some(lost) = &project.lost { (lost_mutants(project, lost)) }
            (tests_table(project))
        };
        (project.name.as_str(), panel)
    });
    html! {
        #projects {
            @if projects.len() > 1 { h2 { "In detail" } }
            (tabs("Project", panels))
        }
    }
}

fn clusterings(clusterings: &[Clustering]) -> Markup {
    let charts = |it| html! { .pair { div { (dendrogram(it)) } div { (curve(it)) } } };
    html! {
        section.clusters {
            h2 { "Clusters of similar tests" }
            p.note {
                "Tests run along the bottom of the tree, and join the lower the more alike their \
                 coverage is. One test is kept of each cluster below the cut. The curves show what \
                 any other cut would give."
            }
            (tabs("Measure", clusterings.iter().map(|it| (it.measure.as_str(), charts(it)))))
        }
    }
}

fn slow_classes(project: &Project) -> Markup {
    let mut times: HashMap<&str, (f64, f64)> = HashMap::new();
    for test in &project.tests {
        let class = test.id.split('#').next().unwrap_or_default();
        let (all, kept) = times.entry(class).or_default();
        *all += test.millis.unwrap_or(0.0);
        *kept += test.millis.filter(|_| test.kept).unwrap_or(0.0);
    }
    let mut times: Vec<_> = times.into_iter().filter(|(_, (all, _))| *all > 0.0).collect();
    times.sort_by(|a, b| b.1.0.total_cmp(&a.1.0).then(a.0.cmp(b.0)));
    times.truncate(CLASSES_SHOWN);
    let is_unique =
        |class: &str| times.iter().filter(|it| simple(it.0) == simple(class)).count() == 1;
    let bar = |&(class, (all, kept)): &(&str, (f64, f64))| Bar {
        name: if is_unique(class) { simple(class) } else { class }.into(),
        parts: vec![kept],
        whole: all,
        figure: format!("{} of {}", duration(kept), duration(all)),
        ..Bar::default()
    };
    let chart = Bars {
        title: "Where the time goes".into(),
        note: format!(
            "The slowest test classes under {}. {}.",
            project.suite, project.wording.times
        ),
        legend: &["Runs", "Saved"],
        bars: times.iter().map(bar).collect(),
    };
    html! { @if !times.is_empty() { (bars(&chart)) } }
}

fn simple(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

fn lost_mutants(project: &Project, lost: &[LostMutant]) -> Markup {
    let suite = &project.suite;
    let mut sorted: Vec<&LostMutant> = lost.iter().collect();
    sorted.sort_by_key(|mutant| &mutant.place);
    let placed = lost.iter().any(|mutant| mutant.place.is_some());
    html! {
        section.lost {
            h2 { "Lost mutants" }
            @if lost.is_empty() {
                p.note { "None: " b { (suite) } " kills every mutant that the full suite kills." }
            } @else {
                p.note {
                    "The full suite kills " (count(lost.len())) " that " b { (suite) } " misses."
                    @if lost.len() > MUTANTS_SHOWN { " The first " (count(MUTANTS_SHOWN)) " are listed." }
                    @if !placed { " The suite file does not say where they are." }
                    " To catch one, keep the test that kills it: find that in the table of tests below."
                }
                .scroll.tall tabindex="0" { table.words {
                    thead { tr {
                        @if placed { th { "File and line" } }
                        th { "Mutant" } th { "Fastest test that kills it" }
                    } }
                    tbody { @for mutant in sorted.into_iter().take(MUTANTS_SHOWN) { tr {
                        @if let Some((file, line)) = &mutant.place { td.id { (file) ":" (line) } }
                        td { (mutant.description) }
                        td.id { (mutant.killer) }
                    } } }
                } }
            }
        }
    }
}
