//! Named amounts as bars on one scale.

use maud::{Markup, html};

use crate::html::widgets::{href, legend, length};
use crate::html::{Bar, Bars};

const COLOURS: [&str; 3] = ["c0", "c3", "c2"];

pub fn bars(chart: &Bars) -> Markup {
    let used = |bar: &Bar| bar.parts.iter().sum::<f64>();
    let ends = chart.bars.iter().map(|bar| bar.whole.max(used(bar)));
    let longest = ends.fold(f64::MIN_POSITIVE, f64::max);
    let width = |amount: f64| format!("width:{}", length(amount.max(0.0) / longest));
    html! {
        section.bars {
            h2 { (chart.title) }
            p.note { (chart.note) }
            @if let Some((rest, parts)) = chart.legend.split_last() {
                (legend(COLOURS.into_iter().zip(parts.iter().copied()).chain([("saved", *rest)])))
            }
            @for bar in &chart.bars {
                .amount {
                    @if let Some(link) = &bar.link { a href=(href(link)) { (bar.name) } }
                    @else { span { (bar.name) } }
                    .bar {
                        @for (colour, part) in COLOURS.iter().zip(&bar.parts) {
                            i class=(colour) style=(width(*part)) {}
                        }
                        i.saved style=(width(bar.whole - used(bar))) {}
                    }
                    small.figure { (bar.figure) }
                    @for alert in &bar.alerts { small.detail.bad { (alert) } }
                    @for detail in &bar.details { small.detail { (detail) } }
                }
            }
        }
    }
}
