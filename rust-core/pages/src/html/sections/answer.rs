//! The top of the page: what is saved, what is lost, and what to do.

use std::time::SystemTime;

use maud::{Markup, html};

use crate::html::widgets::href;
use crate::html::{Page, Tone};
use tsr_base::format::percent_if_known;

pub fn answer(page: &Page) -> Markup {
    let answer = &page.answer;
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let (day, minute) = (&now[..10], &now[11..16]);
    html! {
        header {
            p.brand {
                b { "tsr" } span { strong { (page.project) } " · " (page.title) }
                time datetime=(now) { (day) " " (minute) " UTC" }
            }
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
            @if let Some(step) = &answer.next_step { p.adopt { b { "Next" } span { (step) } } }
            @if !answer.near_misses.is_empty() {
                .near {
                    b { "Nearest misses" }
                    @for (words, setting) in &answer.near_misses {
                        p { (words) ". To allow it: " code { (setting) } }
                    }
                }
            }
            @if !answer.notes.is_empty() {
                ul.notes { @for note in &answer.notes { li { (note) } } }
            }
            @if page.comparison.is_some() {
                nav aria-label="On this page" {
                    @if page.study.is_some() {
                        a href="#pairs" { "Compare any two" } a href="#study" { "Statistics" }
                    }
                    a href="#trade-off" { "Time against loss" } a href="#ranking" { "Ranking" }
                    a href="#projects" { "Each test" }
                }
            }
            @if !answer.links.is_empty() {
                nav.files { @for (title, path) in &answer.links { a href=(href(path)) { (title) } } }
            }
        }
    }
}
