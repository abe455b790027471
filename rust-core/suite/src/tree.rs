//! What is kept of a dendrogram, to draw it and to study its cuts.

use serde::{Deserialize, Serialize};
use tsr_reduce::Suite;
use tsr_reduce::cluster::{self, Cut, Dendrogram, Options, select_from, sweep};

use crate::figures::Figures;

/// The coverage loss, in percent, at which Coviello et al. make their third cut.
pub const STUDIED_LOSS: f64 = 5.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tree {
    pub measure: String,
    /// Two nodes and their height, as in [`tsr_reduce::cluster::Dendrogram`].
    pub merges: Vec<(usize, usize, f64)>,
    pub cut: f64,
    /// What each cut gives, from 100% to the root.
    pub levels: Vec<(f64, Figures)>,
    /// In a study, the preset, the best and the loss-based cut.
    pub criteria: [Option<Figures>; 3],
}

impl Tree {
    pub fn of(
        suite: &Suite,
        tree: &Dendrogram,
        options: Options,
        in_study: bool,
    ) -> Result<Tree, cluster::Error> {
        let studied = |cut| {
            let clustered = in_study.then(|| select_from(suite, tree, &Options { cut, ..options }));
            Some(suite.figures(&clustered?.ok()?.kept).into())
        };
        let merges = tree.merges.iter().map(|it| (it.left as usize, it.right as usize, it.height));
        let levels = sweep(suite, tree, options.ties, options.seed);
        Ok(Tree {
            measure: tree.measure.name().into(),
            merges: merges.collect(),
            cut: select_from(suite, tree, &options)?.cut_percent,
            levels: levels.iter().map(|level| (level.cut_percent, level.figures.into())).collect(),
            criteria: [Cut::Preset, Cut::Best, Cut::Loss(STUDIED_LOSS)].map(studied),
        })
    }
}
