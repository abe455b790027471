//! The HTML report and its charts: one page, with nothing to fetch.
//!
//! All text passes through the template library, which escapes it. Only the page's own style
//! sheet and script are inserted as they are.

mod charts;
mod model;
mod sections;
mod widgets;

use maud::{DOCTYPE, PreEscaped, html};

pub use model::*;

/// Holds the browser to the promise that the page works offline.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn render(page: &Page) -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (page.project) " · " (page.title) " · tsr" }
                style {
                    (PreEscaped(include_str!("../../assets/page.css")))
                    (PreEscaped(include_str!("../../assets/charts.css")))
                }
            }
            body {
                main {
                    (sections::answer(page))
                    @for chart in &page.charts { (sections::bars(chart)) }
                    @if let Some(study) = &page.study { (sections::study(study)) }
                    @if let Some(comparison) = &page.comparison {
                        (sections::trade_off(comparison, page.study.is_some()))
                        (sections::ranking(comparison))
                    }
                    @if let Some(study) = &page.study { (sections::by_project(study)) }
                    (sections::projects(&page.projects))
                }
                script {
                    (PreEscaped(include_str!("../../assets/page.js")))
                    (PreEscaped(include_str!("../../assets/tests.js")))
                    (PreEscaped(include_str!("../../assets/pairs.js")))
                }
            }
        }
    };
    document.into_string()
}
