//! Pieces that several sections use.

use maud::{Markup, html};

use crate::html::Table;

/// Shows one of several panels at a time. A single panel needs no buttons.
pub fn tabs<'a>(label: &str, panels: impl IntoIterator<Item = (&'a str, Markup)>) -> Markup {
    let panels: Vec<_> = panels.into_iter().collect();
    html! {
        .tabs {
            @if panels.len() > 1 {
                .choices role="group" aria-label=(label) {
                    @for (index, (name, _)) in panels.iter().enumerate() {
                        button type="button" aria-pressed=(index == 0) { (name) }
                    }
                }
            }
            @for (index, (_, panel)) in panels.iter().enumerate() {
                .panel hidden[index > 0] { (panel) }
            }
        }
    }
}

pub fn table(table: &Table) -> Markup {
    html! {
        p.note { (table.note) }
        .scroll { table.numbers {
            thead { tr { @for title in &table.head { th { (title) } } } }
            tbody { @for row in &table.rows { tr { @for cell in row { td { (breakable(cell)) } } } } }
        } }
    }
}

/// A strategy's name, which breaks between its settings where it must.
pub fn breakable(name: &str) -> Markup {
    html! { @for part in name.split_inclusive(':') { (part) wbr; } }
}

/// Explains colours, each given by its class.
pub fn legend<'a>(keys: impl IntoIterator<Item = (&'a str, &'a str)>) -> Markup {
    html! { ul.legend { @for (class, name) in keys { li { i class=(class) {} (name) } } } }
}

/// A share of the available width or height, from 0 to 1, as a CSS or SVG length.
pub fn length(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

/// A relative path as an address, which no folder's name can turn into another kind of one.
pub fn href(path: &str) -> String {
    let parts = path.split(['/', '\\']).map(|part| urlencoding::encode(part).into_owned());
    format!("./{}", parts.collect::<Vec<_>>().join("/"))
}
