//! Statistics over several projects.

use maud::{Markup, html};
use serde_json::json;

use crate::html::charts::{box_plots, heat_map};
use crate::html::widgets::{table, tabs};
use crate::html::{Pairing, Panel, Study, Variable};

pub fn study(study: &Study) -> Markup {
    html! {
        (pairs(&study.pairing))
        section #study {
            h2 { "Statistics" }
            p.note {
                "Each box spans the middle half of the projects, and its whiskers all of them."
            }
            (tabs("Methods", study.panels.iter().map(|it| (it.title.as_str(), panel(it)))))
        }
    }
}

/// The script fills it in.
fn pairs(pairing: &Pairing) -> Markup {
    html! {
        section #pairs data-pairing=(json!(pairing)) {
            h2 { "Compare any two" }
            p.note {
                "Mann-Whitney's p says how easily chance would give such a difference over these \
                 projects, and Cliff's δ, from 0 to 1, how large it is."
            }
            .search { @for name in ["A", "B"] {
                label { b { (name) } select autocomplete="off" {
                    @for suite in &pairing.suites { option { (suite) } }
                } }
            } }
            noscript { p.alert { "This comparison needs JavaScript." } }
            .pair {}
        }
    }
}

pub fn by_project(study: &Study) -> Markup {
    html! {
        section #heat {
            h2 { "How the project matters" }
            h3 { (study.best.title) }
            .best { (table(&study.best)) }
            @for map in &study.heat_maps { (heat_map(map)) }
        }
    }
}

fn panel(panel: &Panel) -> Markup {
    let variables = panel.variables.iter().map(|it| (it.title.as_str(), variable(it)));
    html! { p { (panel.note) } (tabs("Figure", variables)) }
}

fn variable(variable: &Variable) -> Markup {
    html! {
        @for finding in &variable.findings {
            p.finding { (finding.text) }
            @if let Some(pairs) = &finding.pairs {
                details { summary { (pairs.title) } (table(pairs)) }
            }
        }
        (box_plots(&variable.samples))
    }
}
