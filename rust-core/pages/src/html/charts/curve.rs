//! What is saved and lost at every cut level of a dendrogram.

use maud::{Markup, html};

use super::plot::{Axis, GRID, plot, stretched};
use crate::html::widgets::legend;
use crate::html::{Clustering, Figures};

type Series = (&'static str, &'static str, fn(&Figures) -> Option<f64>);

const SERIES: [Series; 4] = [
    ("c3", "Tests dropped", |it| Some(it.tests_dropped)),
    ("c0", "Time saved", |it| Some(it.time_saved)),
    ("c2", "Coverage lost", |it| Some(it.coverage_lost)),
    ("c4", "Faults lost", |it| it.faults_lost),
];

pub fn curve(clustering: &Clustering) -> Markup {
    let (x, y) = (Axis::cut_level(), Axis::percent("Of the full suite"));
    let steps = |value: fn(&Figures) -> Option<f64>| {
        let mut path = format!("M0 {GRID}");
        for (cut, figures) in &clustering.levels {
            let (across, down) = (x.share(*cut), 1.0 - y.share(value(figures)?));
            path += &format!("H{:.0}V{:.0}", GRID * across, GRID * down);
        }
        Some(format!("{path}H{GRID}"))
    };
    let drawn: Vec<_> = SERIES
        .iter()
        .filter_map(|&(class, name, value)| Some((class, name, steps(value)?)))
        .collect();
    let marks = html! {
        @for (class, _, path) in &drawn { (stretched(class, path)) }
        line.limit x1=(x.across(clustering.cut)) x2=(x.across(clustering.cut)) y2="100%" {}
    };
    html! {
        (plot("Savings and losses at every cut level", Some(&x), &y, marks))
        (legend(drawn.iter().map(|&(class, name, _)| (class, name))))
    }
}
