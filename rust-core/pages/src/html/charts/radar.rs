//! The leaders' scores in all scenarios at once.

use std::f64::consts::TAU;

use maud::{Markup, html};

use crate::html::widgets::legend;
use crate::html::{Entry, Scenario};

const RADIUS: f64 = 110.0;
const COLOURS: [&str; 5] = ["c0", "c1", "c2", "c4", "c3"];

/// Draws as many of `leaders` as there are colours.
pub fn radar(scenarios: &[Scenario], leaders: &[&Entry]) -> Markup {
    let point = |axis: usize, score: f64| {
        let (sine, cosine) = (TAU * axis as f64 / scenarios.len() as f64).sin_cos();
        ((RADIUS * score * sine).round(), (-RADIUS * score * cosine).round())
    };
    let polygon = |score: &dyn Fn(usize) -> f64| {
        let corners = (0..scenarios.len()).map(|axis| point(axis, score(axis)));
        corners.map(|(x, y)| format!("{x},{y} ")).collect::<String>()
    };
    let drawn = || COLOURS.into_iter().zip(leaders);
    html! {
        figure.radar {
            svg viewBox="-195 -140 390 280" role="img" aria-label="Scores in all scenarios" {
                @for ring in [0.25, 0.5, 0.75, 1.0] { polygon.grid points=(polygon(&|_| ring)) {} }
                @for (axis, scenario) in scenarios.iter().enumerate() {
                    @let ((x, y), (label_x, label_y)) = (point(axis, 1.0), point(axis, 1.13));
                    @let anchor = match x { ..-80.0 => "end", 80.0.. => "start", _ => "middle" };
                    line.grid x2=(x) y2=(y) {}
                    text.tick x=(label_x) y=(label_y) dy="5" text-anchor=(anchor) { (scenario.name) }
                }
                @for (class, entry) in drawn().rev() {
                    polygon.web.(class).featured[entry.featured]
                        points=(polygon(&|axis| entry.scores[axis].mean)) {
                        title { (entry.name) }
                    }
                }
                @for ring in [0.5, 1.0] {
                    text.label.quiet x="4" y=(-RADIUS * ring) dy="11" { (ring) }
                }
            }
            (legend(drawn().map(|(class, entry)| (class, entry.name.as_str()))))
        }
    }
}
