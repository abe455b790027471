//! Time saved against a loss, with a dot for each strategy.

use maud::{Markup, html};

use super::plot::{Axis, plot};
use crate::html::{Entry, Figures};
use tsr_base::format::percent;

pub fn scatter(
    title: &'static str,
    entries: &[Entry],
    loss: fn(&Figures) -> Option<f64>,
    floor: f64,
) -> Markup {
    let mut dots: Vec<(&Entry, f64)> =
        entries.iter().filter_map(|entry| Some((entry, loss(&entry.figures)?))).collect();
    // The last is drawn on top.
    dots.sort_by_key(|(entry, _)| (entry.featured, entry.breach.is_none()));
    let x = Axis::percent("Recorded time saved");
    let y = Axis::loss(title, dots.iter().fold(floor, |largest, dot| largest.max(dot.1)));
    let marks = html! {
        rect.allowed y=(y.down(floor)) width="100%" height=(y.across(floor)) {}
        line.limit x2="100%" y1=(y.down(floor)) y2=(y.down(floor)) {}
        text.label.quiet x="100%" dx="-4" y=(y.down(floor)) dy="-5" text-anchor="end" { "floor" }
        @for (entry, lost) in dots {
            @let saved = entry.figures.time_saved;
            circle.dot.(entry.family.class()).broken[entry.breach.is_some()].featured[entry.featured]
                cx=(x.across(saved)) cy=(y.down(lost)) r=(if entry.featured { 8 } else { 5 })
                tabindex="-1" {
                title {
                    (entry.name) "\n" (percent(saved)) " saved, " (percent(lost)) " lost"
                    @if let Some(breach) = &entry.breach { "\n" (breach) }
                }
            }
            @if entry.featured {
                @let anchor = match saved { ..20.0 => "start", 80.0.. => "end", _ => "middle" };
                text.label x=(x.across(saved)) y=(y.down(lost)) dy="-14" text-anchor=(anchor) {
                    "recommended"
                }
            }
        }
    };
    let chart = plot(&format!("{title} against time saved"), Some(&x), &y, marks);
    html! { .scatter { (chart) output.picked {} } }
}
