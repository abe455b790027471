//! The reduction score of Becho et al.
//!
//! A merit counts relative to the best that any tool reached on the project, so a score ranks the
//! tools that were compared and means nothing beside the score of another comparison.

use crate::{Criterion, Metrics, Weights};

/// What the tools reached on one project.
#[derive(Clone, Debug)]
pub struct Scale {
    original: Metrics,
    /// The largest merit per criterion; `None` if the original or a tool lacks it.
    best: [Option<f64>; 6],
}

impl Scale {
    pub fn new(original: Metrics, tools: &[Metrics]) -> Scale {
        let best = Criterion::ALL.map(|criterion| {
            let whole = original.get(criterion)?;
            tools.iter().try_fold(0.0_f64, |best, tool| {
                Some(best.max(criterion.merit(whole, tool.get(criterion)?)))
            })
        });
        Scale { original, best }
    }

    /// The criteria that cannot be compared. The other weights grow to make up for them.
    pub fn left_out(&self) -> Vec<Criterion> {
        Criterion::ALL.into_iter().filter(|&it| self.best[it as usize].is_none()).collect()
    }

    /// From 0 to 1 for the tools of this scale; higher is better.
    pub fn score(&self, tool: &Metrics, weights: &Weights) -> f64 {
        let (mut sum, mut counted) = (0.0, 0.0);
        for (criterion, weight) in Criterion::ALL.into_iter().zip(weights.0) {
            if let Some(share) = self.share_of_best(criterion, tool) {
                sum += weight * share;
                counted += weight;
            }
        }
        if counted > 0.0 { sum * (weights.0.iter().sum::<f64>() / counted) } else { 0.0 }
    }

    fn share_of_best(&self, criterion: Criterion, tool: &Metrics) -> Option<f64> {
        let best = self.best[criterion as usize]?;
        let merit = criterion.merit(self.original.get(criterion)?, tool.get(criterion)?);
        Some(if best > 0.0 { merit / best } else { 0.0 })
    }
}
