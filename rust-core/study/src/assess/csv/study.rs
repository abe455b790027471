//! A study's values, and the statistics that follow from them.

use tsr_assess::stats::{ALPHA, Effect, Test};

use super::{Row, Scored, figures, header, number, texts};
use tsr_compare::study;

pub fn values(scored: &Scored) -> Vec<Row> {
    let mut rows = header("panel,method,project,rs,rt,rc,rf");
    for panel in &scored.panels {
        for method in panel.all() {
            rows.extend(scored.projects.iter().zip(&method.figures).map(|(project, &own)| {
                [texts([&panel.title, &method.name, &project.name]), figures(own)].concat()
            }));
        }
    }
    rows
}

pub fn summary(scored: &Scored) -> Vec<Row> {
    let mut rows = header("panel,variable,method,min,q1,median,q3,max,mean,sd");
    for panel in &scored.panels {
        for analysis in panel.analyses() {
            for (method, it) in analysis.summaries {
                let mut row = texts([&panel.title, analysis.variable.key, method]);
                let quartiles = [it.min, it.lower_quartile, it.median, it.upper_quartile, it.max];
                row.extend(quartiles.iter().chain(&[it.mean, it.deviation]).map(f64::to_string));
                rows.push(row);
            }
        }
    }
    rows
}

pub fn tests(scored: &Scored) -> Vec<Row> {
    let mut rows =
        header("panel,variable,scope,test,a,b,statistic,p,alpha,significant,delta,effect");
    for panel in &scored.panels {
        for analysis in panel.analyses() {
            for (scope, comparison) in &analysis.comparisons {
                let row =
                    |kind, [a, b]: [&str; 2], test: Option<Test>, alpha, delta: Option<f64>| {
                        let mut row =
                            texts([&panel.title, analysis.variable.key, scope, kind, a, b]);
                        let (statistic, p) = test.map(|it| (it.statistic, it.p)).unzip();
                        row.extend([statistic, p, Some(alpha)].map(number));
                        row.extend([number(test.map(|test| test.p < alpha)), number(delta)]);
                        row.push(delta.map_or("", |delta| Effect::of(delta).name()).into());
                        row
                    };
                rows.push(row("kruskal-wallis", ["", ""], comparison.overall, ALPHA, None));
                rows.extend(comparison.pairs.iter().map(|pair| {
                    let names = [pair.a, pair.b].map(|index| analysis.summaries[index].0);
                    row("mann-whitney", names, pair.test, comparison.pair_alpha, Some(pair.delta))
                }));
            }
        }
    }
    rows
}

pub fn correlations(scored: &Scored) -> Vec<Row> {
    let mut rows = header(&format!("scenario,{}", study::SIZES.join(",").replace(' ', "_")));
    for (index, (name, _)) in scored.scoring.scenarios.iter().enumerate() {
        let values = study::correlations(&scored.overall, index).map(number);
        rows.push([texts([name]), values.into()].concat());
    }
    rows
}
