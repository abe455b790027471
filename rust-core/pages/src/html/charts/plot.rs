//! The frame of a chart: two axes of percentages and a grid.

use maud::{Markup, html};

use crate::html::widgets::length;

/// Paths are drawn on a square of this many units, which is stretched over the plot.
pub const GRID: f64 = 1000.0;

pub struct Axis {
    title: &'static str,
    /// From the left or the bottom; the first and the last are the axis' ends.
    ticks: Vec<f64>,
    warp: fn(f64) -> f64,
}

impl Axis {
    pub fn percent(title: &'static str) -> Axis {
        Axis { title, ticks: vec![0.0, 25.0, 50.0, 75.0, 100.0], warp: |value| value }
    }

    /// Runs from the leaves to the root.
    pub fn cut_level() -> Axis {
        let mut axis = Axis::percent("Cut level");
        axis.ticks.reverse();
        axis
    }

    /// A square-root scale, since the small losses are the ones to choose between.
    pub fn loss(title: &'static str, largest: f64) -> Axis {
        let mut ticks = vec![0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 35.0, 50.0, 75.0, 100.0];
        ticks.truncate((ticks.partition_point(|&tick| tick < largest) + 1).max(4));
        Axis { title, ticks, warp: f64::sqrt }
    }

    /// From 0 to 1. A value beyond an end lies on it.
    pub fn share(&self, value: f64) -> f64 {
        let [from, to, value] =
            [self.ticks[0], self.ticks[self.ticks.len() - 1], value.max(0.0)].map(self.warp);
        ((value - from) / (to - from)).clamp(0.0, 1.0)
    }

    pub fn across(&self, value: f64) -> String {
        length(self.share(value))
    }

    pub fn down(&self, value: f64) -> String {
        length(1.0 - self.share(value))
    }
}

pub fn plot(description: &str, x: Option<&Axis>, y: &Axis, marks: Markup) -> Markup {
    html! {
        figure.plot {
            .y-title { (y.title) }
            svg role="group" aria-label=(description) {
                @for &tick in &y.ticks {
                    line.grid x2="100%" y1=(y.down(tick)) y2=(y.down(tick)) {}
                    text.tick x="-8" y=(y.down(tick)) dy="4" text-anchor="end" { (tick) "%" }
                }
                @if let Some(x) = x {
                    @for &tick in &x.ticks {
                        line.grid x1=(x.across(tick)) x2=(x.across(tick)) y2="100%" {}
                        text.tick x=(x.across(tick)) y="100%" dy="20" text-anchor="middle" {
                            (tick) "%"
                        }
                    }
                }
                (marks)
            }
            @if let Some(x) = x { .x-title { (x.title) } }
        }
    }
}

/// A path in the units of [`GRID`].
pub fn stretched(class: &str, path: &str) -> Markup {
    html! {
        svg viewBox={ "0 0 " (GRID) " " (GRID) } preserveAspectRatio="none" {
            path class={ "stretched " (class) } d=(path) {}
        }
    }
}
