//! The top of the page: what is saved, what is lost, and what to do.

use maud::{Markup, html};

use crate::html::widgets::href;
use crate::html::{Page, Tone};
use tsr_base::format::percent_if_known;

pub fn answer(page: &Page) -> Markup {
    let answer = &page.answer;
    html! {
        header {
            p.brand { b { "tsr" } (page.title) }
            h1 { (answer.headline) }
            p.summary { (answer.summary) }
            @for alert in &answer.alerts { p.alert { (alert) } }
            .tiles { @for tile in &answer.tiles {
                .tile.good[tile.tone == Tone::Good].bad[tile.tone == Tone::Bad] {
                    span { (tile.label) }
                    strong { (percent_if_known(tile.percent)) }
                    small { (tile.detail) }
                }
            } }
            @if let Some(adoption) = &answer.adoption {
                p.adopt { span { "To adopt it" } code { (adoption) } }
            }
            @if !answer.links.is_empty() {
                nav { @for (title, path) in &answer.links { a href=(href(path)) { (title) } } }
            }
            @if !answer.notes.is_empty() {
                ul.notes { @for note in &answer.notes { li { (note) } } }
            }
        }
    }
}
