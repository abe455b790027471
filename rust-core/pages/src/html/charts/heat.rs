//! A table whose cells are shaded by their values.

use maud::{Markup, html};

use crate::html::HeatMap;
use crate::html::widgets::{breakable, length};

/// The strongest shade on which text is still easy to read.
const DARKEST: f64 = 0.55;

pub fn heat_map(map: &HeatMap) -> Markup {
    let values = || map.rows.iter().flat_map(|(_, row)| row.iter().flatten().copied());
    let (least, largest) = (values().fold(1.0, f64::min), values().fold(0.0, f64::max));
    let strength = |value: f64| {
        if map.signed { value.abs() } else { (value - least) / (largest - least).max(f64::EPSILON) }
    };
    html! {
        h3 { (map.title) }
        p.note { (map.note) }
        .scroll.tall tabindex="0" { table.numbers.heat {
            thead { tr { th {} @for column in &map.columns { th { (column) } } } }
            tbody { @for (name, row) in &map.rows { tr {
                td { (breakable(name)) }
                @for value in row {
                    @if let &Some(value) = value {
                        td.shaded.(if value < 0.0 { "c2" } else { "c0" })
                            style={ "--shade:" (length(DARKEST * strength(value))) } {
                            (format!("{value:.2}"))
                        }
                    } @else { td { "–" } }
                }
            } } }
        } }
    }
}
