//! Box plots, each in one row with its descriptive statistics.

use maud::{Markup, html};

use crate::html::Sample;
use crate::html::widgets::{breakable, length};

pub fn box_plots(samples: &[Sample]) -> Markup {
    let largest = samples.iter().fold(0.0_f64, |largest, sample| largest.max(sample.quartiles[4]));
    let end = [2.0, 4.0, 10.0, 20.0, 50.0].into_iter().find(|&end| end >= largest).unwrap_or(100.0);
    let at = |value: f64| length(value.max(0.0) / end);
    let ticks = [0.0, end / 2.0, end];
    html! {
        .scroll { table.numbers.boxes {
            thead { tr {
                th { "Method" }
                th.drawing { svg {
                    @for tick in ticks {
                        text.tick x=(at(tick)) y="16" text-anchor="middle" { (tick) "%" }
                    }
                } }
                @for title in ["Min", "Median", "Mean", "Max", "SD"] { th { (title) } }
            } }
            tbody { @for sample in samples {
                @let [min, lower, median, upper, max] = sample.quartiles;
                tr {
                    td { (breakable(&sample.name)) }
                    td.drawing { svg role="img" aria-label="Box plot" {
                        @for tick in ticks { line.grid x1=(at(tick)) x2=(at(tick)) y2="100%" {} }
                        line.whisker x1=(at(min)) x2=(at(max)) y1="50%" y2="50%" {}
                        @for edge in [min, max] {
                            line.whisker x1=(at(edge)) x2=(at(edge)) y1="35%" y2="65%" {}
                        }
                        rect.box x=(at(lower)) width=(at(upper - lower.max(0.0))) y="20%" height="60%" {}
                        line.median x1=(at(median)) x2=(at(median)) y1="20%" y2="80%" {}
                    } }
                    @for value in [min, median, sample.mean, max, sample.deviation] {
                        td { (format!("{value:.2}")) }
                    }
                }
            } }
        } }
    }
}
