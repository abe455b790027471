//! A study over several projects: the design of Coviello et al., and the correlations of Becho et al.

use tsr_assess::stats::{Comparison, Summary, compare, pearson};

use super::model::{Figures, Kind, Project, Tree};
use super::ranking::Ranking;
use tsr_suite::tree::STUDIED_LOSS;

/// The covers that the clustering paper compares with.
const PAPER_COVERS: [&str; 4] = ["greedy", "hgs", "delayed-greedy", "two-optimal"];
/// The experimental cut is a whole number of these steps in a percent.
const STEPS: f64 = 10.0;

pub const SIZES: [&str; 3] = ["lines of code", "classes", "test classes"];

pub struct Variable {
    pub key: &'static str,
    pub title: &'static str,
    pub of: fn(&Figures) -> Option<f64>,
}

pub const VARIABLES: [Variable; 4] = [
    Variable { key: "RS", title: "Tests dropped", of: |it| Some(it.rs) },
    Variable { key: "RF", title: "Faults lost", of: |it| it.rf },
    Variable { key: "RC", title: "Coverage lost", of: |it| Some(it.rc) },
    Variable { key: "RT", title: "Recorded time saved", of: |it| Some(it.rt) },
];

#[derive(Clone)]
pub struct Method {
    pub name: String,
    /// One for each project.
    pub figures: Vec<Figures>,
}

/// Methods that are compared with each other, and with `baselines` if there are any.
pub struct Panel {
    pub title: String,
    pub note: String,
    pub methods: Vec<Method>,
    pub baselines: Vec<Method>,
}

/// One variable of a panel. Indices count its methods and then its baselines.
pub struct Analysis<'a> {
    pub variable: &'static Variable,
    pub summaries: Vec<(&'a str, Summary)>,
    /// Each with what it compares.
    pub comparisons: Vec<(&'static str, Comparison)>,
}

pub fn panels(projects: &[Project], ranking: &Ranking) -> Vec<Panel> {
    let everywhere = || ranking.0.iter().filter(|standing| standing.on_all_projects);
    let method = |standing: &super::ranking::Standing| Method {
        name: standing.name.into(),
        figures: standing.placings.iter().map(|placing| placing.figures).collect(),
    };
    let is_cover = |name: &str| name.split(':').next().is_some_and(|it| PAPER_COVERS.contains(&it));
    let mut covers: Vec<Method> = everywhere()
        .filter(|standing| standing.entry().kind == Kind::Strategy && is_cover(standing.name))
        .map(method)
        .collect();
    covers.sort_by(|a, b| a.name.cmp(&b.name));

    let forests: Vec<Vec<&Tree>> = (projects[0].trees.iter())
        .filter_map(|first| {
            projects
                .iter()
                .map(|it| it.trees.iter().find(|it| it.measure == first.measure))
                .collect()
        })
        .collect();
    let by_criterion = |criterion: usize| -> Vec<Method> {
        let method = |trees: &Vec<&Tree>| {
            let figures =
                trees.iter().map(|tree| tree.criteria[criterion]).collect::<Option<_>>()?;
            Some(Method { name: trees[0].measure.clone(), figures })
        };
        forests.iter().filter_map(method).collect()
    };
    let experimental: Vec<Method> = forests.iter().filter_map(|it| experimental(it)).collect();
    let lossless = experimental.iter().flat_map(|it| &it.figures).all(|it| it.rf == Some(0.0));
    let experimental_note = if lossless {
        "Each measure at the lowest common level at which no project loses a fault."
    } else {
        "No common level keeps every fault, since tests that cover the same can kill different \
         mutants. Each measure is at the lowest common level that loses no more than 100% does."
    };
    let best_note = "Each project at the level that drops most tests and loses no fault, or with \
                     all its tests if there is none. It reads the kills, so it is an upper bound.";
    let loss_note =
        format!("Each project at the level that loses nearest to {STUDIED_LOSS}% of its coverage.");

    let panel = |title: &str, note: &str, methods, baselines: &[Method]| Panel {
        title: title.into(),
        note: note.into(),
        methods,
        baselines: baselines.into(),
    };
    let mut panels = vec![
        panel(
            "Preset cut",
            "Each measure at the level that Coviello et al. found.",
            by_criterion(0),
            &covers,
        ),
        panel("Experimental cut", experimental_note, experimental, &covers),
        panel("Best cut", best_note, by_criterion(1), &covers),
        panel(&format!("Cut at {STUDIED_LOSS}% loss"), &loss_note, by_criterion(2), &covers),
        panel(
            "All suites",
            "Every strategy and tool that gave a suite for each project.",
            everywhere().map(method).collect(),
            &[],
        ),
    ];
    panels.retain(|panel| !panel.methods.is_empty());
    panels
}

/// One measure at the lowest level where no project loses more faults than it must.
fn experimental(trees: &[&Tree]) -> Option<Method> {
    let mut cut = 0.0_f64;
    for tree in trees {
        let least = Some(tree.levels[0].1.rf?);
        if let Some((losing, _)) = tree.levels.iter().find(|(_, figures)| figures.rf > least) {
            cut = cut.max(just_above(*losing));
        }
    }
    let at_cut = |tree: &&Tree| {
        tree.levels[tree.levels.partition_point(|(level, _)| *level >= cut).saturating_sub(1)].1
    };
    let name = format!("{} at {cut}%", trees[0].measure);
    Some(Method { name, figures: trees.iter().map(at_cut).collect() })
}

/// A level that lies a rounding error under a step lies on it.
fn just_above(level: f64) -> f64 {
    (((level * STEPS + 1e-6).floor() + 1.0) / STEPS).min(100.0)
}

impl Panel {
    pub fn all(&self) -> impl Iterator<Item = &Method> {
        self.methods.iter().chain(&self.baselines)
    }

    /// One for each variable that every project has.
    pub fn analyses(&self) -> Vec<Analysis<'_>> {
        VARIABLES.iter().filter_map(|variable| self.analyse(variable)).collect()
    }

    fn analyse(&self, variable: &'static Variable) -> Option<Analysis<'_>> {
        let values = |method: &Method| method.figures.iter().map(variable.of).collect();
        let values: Vec<Vec<f64>> = self.all().map(values).collect::<Option<_>>()?;
        let samples: Vec<&[f64]> = values.iter().map(Vec::as_slice).collect();
        let (methods, all) = (self.methods.len(), samples.len());
        let pairs = |others: &dyn Fn(usize) -> std::ops::Range<usize>| -> Vec<_> {
            (0..methods).flat_map(|a| others(a).map(move |b| (a, b))).collect()
        };
        let mut comparisons = Vec::new();
        if methods > 1 {
            let scope = if all > methods { "among the measures" } else { "among all" };
            comparisons.push((scope, compare(&samples[..methods], &pairs(&|a| a + 1..methods))));
        }
        if all > methods {
            comparisons.push(("measures and covers", compare(&samples, &pairs(&|_| methods..all))));
        }
        let summaries = (self.all().zip(&samples))
            .filter_map(|(method, values)| Some((method.name.as_str(), Summary::of(values)?)));
        Some(Analysis { variable, summaries: summaries.collect(), comparisons })
    }
}

/// Pearson's r between a scenario's scores and each of [`SIZES`], over all tools and projects.
pub fn correlations(ranking: &Ranking, scenario: usize) -> [Option<f64>; 3] {
    std::array::from_fn(|size| {
        let (sizes, scores): (Vec<f64>, Vec<f64>) = (ranking.0.iter())
            .flat_map(|standing| &standing.placings)
            .filter_map(|it| Some((it.project.size[size]? as f64, it.scores[scenario].mean)))
            .unzip();
        pearson(&sizes, &scores)
    })
}
