//! Statistics over several projects.

use maud::{Markup, html};

use crate::html::charts::{box_plots, heat_map};
use crate::html::widgets::{table, tabs};
use crate::html::{Panel, Study};

pub fn study(study: &Study) -> Markup {
    html! {
        section #study {
            h2 { "Study" }
            p.note {
                "Each box spans the middle half of the projects, and its whiskers all of them."
            }
            (tabs("Methods", study.panels.iter().map(|it| (it.title.as_str(), panel(it)))))
        }
        section #heat {
            h2 { "How the project matters" }
            h3 { (study.best.title) }
            (table(&study.best))
            @for map in &study.heat_maps { (heat_map(map)) }
        }
    }
}

fn panel(panel: &Panel) -> Markup {
    html! {
        p { (panel.note) }
        @for variable in &panel.variables {
            h3 { (variable.title) }
            (box_plots(&variable.samples))
            @for finding in &variable.findings {
                p.finding { (finding.text) }
                @if let Some(pairs) = &finding.pairs {
                    details { summary { (pairs.title) } (table(pairs)) }
                }
            }
        }
    }
}
