//! Named amounts as bars on one scale.

use maud::{Markup, html};

use crate::html::Bars;
use crate::html::widgets::{href, legend, length};

pub fn bars(chart: &Bars) -> Markup {
    let ends = chart.bars.iter().map(|bar| bar.whole.max(bar.part));
    let longest = ends.fold(f64::MIN_POSITIVE, f64::max);
    html! {
        section.bars {
            h2 { (chart.title) }
            p.note { (chart.note) }
            @for bar in &chart.bars {
                .amount {
                    @if let Some(link) = &bar.link { a href=(href(link)) { (bar.name) } }
                    @else { span { (bar.name) } }
                    .bar {
                        i.c0 style={ "width:" (length(bar.part.max(0.0) / longest)) } {}
                        i.saved style={ "width:" (length((bar.whole - bar.part).max(0.0) / longest)) } {}
                    }
                    small.figure { (bar.figure) }
                    @if let Some(alert) = &bar.alert { small.detail.bad { (alert) } }
                    @for detail in &bar.details { small.detail { (detail) } }
                }
            }
            @if let Some([part, rest]) = chart.legend { (legend([("c0", part), ("saved", rest)])) }
        }
    }
}
