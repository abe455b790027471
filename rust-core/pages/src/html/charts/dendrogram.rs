//! The dendrogram and its cut.
//!
//! A subtree too narrow to see is drawn as one stem, so the drawing stays small however many
//! tests there are. Nothing recurses, since a real tree can be as deep as it has tests.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::plot::{Axis, GRID, plot, stretched};
use crate::html::{Clustering, Merge};

/// About how many stems fit side by side.
const STEMS: usize = 200;

pub fn dendrogram(clustering: &Clustering) -> Markup {
    let (y, cut) = (Axis::cut_level(), clustering.cut);
    let marks = html! {
        rect.joined y=(y.down(cut)) width="100%" height=(y.across(cut)) {}
        (stretched("tree", &path(&clustering.merges)))
        line.limit x2="100%" y1=(y.down(cut)) y2=(y.down(cut)) {}
        text.label x="100%" dx="-4" y=(y.down(cut)) dy="-6" text-anchor="end" {
            "cut at " (tsr_base::format::percent(cut))
        }
    };
    plot(&format!("The {} dendrogram", clustering.measure), None, &y, marks)
}

fn path(merges: &[Merge]) -> String {
    let tests = merges.len() + 1;
    let mut sizes = vec![1; tests];
    for merge in merges {
        sizes.push(sizes[merge.left] + sizes[merge.right]);
    }
    let mut starts = vec![0; sizes.len()];
    for (index, merge) in merges.iter().enumerate().rev() {
        let (wide, narrow) = (merge.left, merge.right);
        let (wide, narrow) =
            if sizes[wide] < sizes[narrow] { (narrow, wide) } else { (wide, narrow) };
        starts[wide] = starts[tests + index];
        starts[narrow] = starts[wide] + sizes[wide];
    }
    // Each node starts as a stem: centred over its tests, and reaching the bottom.
    let mut points: Vec<(f64, f64)> = (starts.iter().zip(&sizes))
        .map(|(&start, &size)| ((start as f64 + size as f64 / 2.0) / tests as f64, 0.0))
        .collect();
    let root = merges.last().map_or(0.0, |merge| merge.height).max(f64::MIN_POSITIVE);
    let column = |share: f64| (share * 2.0 * STEMS as f64).round() * GRID / (2.0 * STEMS as f64);
    let row = |share: f64| ((1.0 - share) * GRID).round();
    let mut brackets = BTreeSet::new();
    for (node, merge) in (tests..).zip(merges).filter(|&(node, _)| sizes[node] > tests / STEMS) {
        let (left, right, height) = (points[merge.left], points[merge.right], merge.height / root);
        points[node] = ((left.0 + right.0) / 2.0, height);
        let ([from, to], [low, top, end]) =
            ([left.0, right.0].map(column), [left.1, height, right.1].map(row));
        brackets.insert(format!("M{from} {low}V{top}H{to}V{end}"));
    }
    brackets.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bracket_joins_its_children_at_its_share_of_the_root_height() {
        let merge = |left, right, height| Merge { left, right, height };
        let merges = [merge(0, 2, 1.0), merge(1, 3, 2.0), merge(4, 5, 4.0)];
        assert_eq!(path(&merges), "M125 1000V750H375V1000M250 750V0H750V500M625 1000V500H875V1000");
    }

    #[test]
    fn a_chain_of_many_tests_makes_a_small_drawing() {
        let tests = 50_000;
        let link = |i: usize| Merge {
            left: if i == 0 { 0 } else { tests + i - 1 },
            right: i + 1,
            height: 1.0,
        };
        let merges: Vec<Merge> = (0..tests - 1).map(link).collect();
        assert!((1_000..50_000).contains(&path(&merges).len()));
    }
}
