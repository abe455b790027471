//! What is kept of a dendrogram, to draw it and to study its cuts.

use tsr_reduce::Suite;
use tsr_reduce::cluster::{self, Cut, Dendrogram, Options, select_from, sweep};

use crate::assess::model::Tree;

/// The coverage loss, in percent, at which Coviello et al. make their third cut.
pub const STUDIED_LOSS: f64 = 5.0;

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
