//! Chooses where to cut the tree, and which test stands for each cluster.

use super::ties::preference;
use super::{Dendrogram, Error, Level, Measure, Ties, dendrogram, sweep};
use crate::Suite;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cut {
    /// The measure's [`Measure::preset_cut`].
    #[default]
    Preset,
    /// 100 joins only tests that cover the same, and 0 joins all.
    Percent(f64),
    /// The level that loses nearest to this percentage of the requirements.
    Loss(f64),
    /// The level that drops most tests and loses no fault. If there is none, all tests are kept.
    Best,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    pub measure: Measure,
    pub cut: Cut,
    pub ties: Ties,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clustered {
    pub kept: Vec<bool>,
    /// For each test, the one that its cluster keeps.
    pub representatives: Vec<u32>,
    pub cut_percent: f64,
}

/// Keeps one test of each cluster. It reads neither pins nor needs.
pub fn select(suite: &Suite, options: &Options) -> Result<Clustered, Error> {
    check(suite, options.cut)?;
    select_from(suite, &dendrogram(suite, options.measure)?, options)
}

/// As [`select`], from the suite's dendrogram, whose measure counts in place of the options'.
pub fn select_from(
    suite: &Suite,
    tree: &Dendrogram,
    options: &Options,
) -> Result<Clustered, Error> {
    check(suite, options.cut)?;
    // From the root down, so that the first of equal levels drops most tests.
    let levels = || sweep(suite, tree, options.ties, options.seed).into_iter().rev();
    let percent = match options.cut {
        Cut::Preset => Some(tree.measure.preset_cut()),
        Cut::Percent(percent) => Some(percent),
        Cut::Loss(loss) => {
            // Rounded, so that two levels equally far from the loss tie, and the safer one wins.
            let miss =
                |level: &Level| (((level.figures.rc - loss).abs() * 1e9).round(), level.figures.rc);
            let nearer = |best, level| if miss(&level) < miss(&best) { level } else { best };
            levels().reduce(nearer).map(|level| level.cut_percent)
        }
        Cut::Best => {
            let is_lossless = |level: &Level| level.figures.rf.is_none_or(|lost| lost == 0.0);
            levels().find(is_lossless).map(|level| level.cut_percent)
        }
    };
    let labels = match percent {
        Some(percent) => tree.labels(tree.height_at(percent)),
        None => (0..tree.leaves as u32).collect(),
    };
    let mut of_label = vec![0; labels.len()];
    for test in preference(suite, options.ties, options.seed).into_iter().rev() {
        of_label[labels[test as usize] as usize] = test;
    }
    let representatives: Vec<u32> = labels.iter().map(|&label| of_label[label as usize]).collect();
    let kept = representatives.iter().zip(0..).map(|(&kept, test)| kept == test).collect();
    Ok(Clustered { kept, representatives, cut_percent: percent.unwrap_or(100.0) })
}

fn check(suite: &Suite, cut: Cut) -> Result<(), Error> {
    match cut {
        Cut::Percent(value) | Cut::Loss(value) if !(0.0..=100.0).contains(&value) => {
            Err(Error::NotAPercentage(value))
        }
        Cut::Best if suite.mutants.is_none() => Err(Error::NoKills),
        _ => Ok(()),
    }
}
