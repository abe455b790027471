//! Runs tsr's own strategies. One that cannot run on a suite has failed, and the others go on.

use rayon::prelude::*;
use tsr_reduce::cluster::{self, Cut, Dendrogram, Measure};
use tsr_reduce::{Chooser, Strategy};
use tsr_suite::reduce::reason;
use tsr_suite::suite::Granularity;

use super::meter::Meter;
use super::{Attempt, CUT_OFFS};
use crate::AssessError;
use crate::model::{Entry, Kind, Tree};

const COVERS: [&str; 5] = ["greedy", "hgs", "delayed-greedy", "two-optimal", "optimal"];
const ORDERS: [&str; 4] = ["additional", "total", "random-search", "random"];
const RANDOM_DRAWS: u64 = 30;

pub struct Plan {
    pub name: String,
    strategy: Strategy,
    /// The same strategy with other seeds.
    repeats: Vec<Strategy>,
}

impl Plan {
    /// One plan for each distinct strategy, or the default set if there is none.
    pub fn all(strategies: &[Strategy]) -> Vec<Plan> {
        let mut plans: Vec<Plan> = Vec::new();
        for strategy in strategies {
            if plans.iter().all(|plan| plan.strategy != *strategy) {
                let name = strategy.to_string();
                plans.push(Plan { name, strategy: strategy.clone(), repeats: Vec::new() });
            }
        }
        if plans.is_empty() { Plan::defaults() } else { plans }
    }

    /// Spelled in full, so that neighbours in a table differ where their settings do.
    fn defaults() -> Vec<Plan> {
        let plan = |name: String, draws| {
            let draw = |seed| format!("{name}:seed={seed}").parse().expect("a valid strategy");
            Plan { strategy: draw(0), repeats: (1..draws).map(draw).collect(), name }
        };
        let mut names = vec!["balanced".to_string(), "budget:time=25%".to_string()];
        for cover in COVERS {
            names.extend(["count", "time"].map(|cost| format!("{cover}:cost={cost}")));
        }
        names.extend(Measure::ALL.map(|measure| format!("cluster:measure={}", measure.name())));
        let mut plans: Vec<Plan> = names.into_iter().map(|name| plan(name, 1)).collect();
        for order in ORDERS {
            let draws = if order == "random" { RANDOM_DRAWS } else { 1 };
            plans.extend(
                CUT_OFFS.map(|it| plan(format!("prioritize:order={order}:drop={it}"), draws)),
            );
        }
        plans
    }

    fn attempt(
        &self,
        meter: &Meter,
        chooser: &Result<Chooser, tsr_reduce::Error>,
        tree: Option<&Dendrogram>,
    ) -> Attempt {
        let select = |strategy| chooser.as_ref().map_err(Clone::clone)?.select(strategy, tree);
        let failed = |error: tsr_reduce::Error| (self.name.clone(), error.to_string());
        let selection = select(&self.strategy).map_err(failed)?;
        let repeat = |strategy| Ok(meter.subset(&select(strategy).map_err(failed)?.kept).run);
        let reads_kills = self.strategy.cluster_options().is_some_and(|it| it.cut == Cut::Best);
        Ok(Entry {
            name: self.name.clone(),
            kind: if reads_kills { Kind::UpperBound } else { Kind::Strategy },
            in_use: false,
            adoption: None,
            suite: meter.explained(&selection.kept, |test| reason(meter.file, &selection, test)),
            repeats: self
                .repeats
                .par_iter()
                .map(repeat)
                .collect::<Result<_, (String, String)>>()?,
        })
    }
}

/// Also gives the tree of each measure that a plan clusters by, with the first such plan's cut.
pub fn measure(
    plans: &[Plan],
    meter: &Meter,
    granularity: Option<Granularity>,
    in_study: bool,
) -> Result<(Vec<Attempt>, Vec<Tree>), AssessError> {
    let by_measure = |measure: Option<Measure>| -> Vec<&Plan> {
        plans
            .iter()
            .filter(|it| it.strategy.cluster_options().map(|it| it.measure) == measure)
            .collect()
    };
    let suite = meter.file.to_suite(granularity, &Strategy::default())?;
    let chooser = Chooser::new(&suite);
    let attempt = |plan: &Plan| plan.attempt(meter, &chooser, None);
    let mut attempts: Vec<Attempt> = by_measure(None).into_par_iter().map(attempt).collect();

    let mut trees = Vec::new();
    let Some(clustering) = plans.iter().find(|plan| plan.strategy.is_cluster()) else {
        return Ok((attempts, trees));
    };
    drop(chooser);
    let suite = meter.file.to_suite(granularity, &clustering.strategy)?;
    let chooser = Chooser::new(&suite);
    // One tree at a time, since each may take most of the memory.
    for measure in Measure::ALL {
        let plans = by_measure(Some(measure));
        let Some(options) = plans.iter().find_map(|it| it.strategy.cluster_options()) else {
            continue;
        };
        match cluster::dendrogram(&suite, measure) {
            Ok(tree) => {
                attempts
                    .extend(plans.iter().map(|plan| plan.attempt(meter, &chooser, Some(&tree))));
                // A cut that cannot be made is among the attempts already.
                trees.extend(Tree::of(&suite, &tree, options, in_study).ok());
            }
            Err(error) => {
                attempts
                    .extend(plans.iter().map(|plan| Err((plan.name.clone(), error.to_string()))));
            }
        }
    }
    Ok((attempts, trees))
}
