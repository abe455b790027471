//! The recommendation, and all that qualifies it.

use crate::html::Answer;
use crate::tiles::{Totals, fault_notes, tiles};
use tsr_assess::Criterion;
use tsr_base::format::{count, percent, percent_if_known};
use tsr_suite::suite::Granularity;

use crate::Host;
use tsr_compare::Scored;
use tsr_compare::doubts::Doubt;
use tsr_compare::model::{Figures, Kind, Project, Reduced};
use tsr_compare::ranking::{Placing, Standing};
use tsr_compare::scoring::left_out_note;

const NEAR_MISSES_SHOWN: usize = 3;

pub fn answer(scored: &Scored, host: &Host) -> Answer {
    let (ranking, floors) = (&scored.overall, scored.scoring.floors);
    let (featured, recommended) = (ranking.featured(), ranking.recommended());
    let (name, scenario) = (featured.name, scored.scoring.name());
    let everywhere = if scored.is_study() { " on every project" } else { "" };
    let (coverage, faults) = (floors.coverage_loss, floors.fault_loss);
    let limits =
        format!("at most {coverage}% of the coverage and {faults}% of the faults{everywhere}");
    let (headline, summary) = match recommended {
        Some(_) => (
            format!("Recommended: {name}"),
            format!(
                "Of {} compared, it has the best score under {scenario} among those that lose {limits}.",
                count(ranking.0.len())
            ),
        ),
        None if ranking.eligible().next().is_some() => (
            "No suite can be recommended".into(),
            format!(
                "Those that seem to lose {limits} are in doubt. These are the figures of {name}."
            ),
        ),
        None => (
            "No suite can be recommended".into(),
            format!(
                "None that can be adopted loses {limits}. Keep the full suite, compare other \
                 strategies or allow more loss. These are the figures of {name}."
            ),
        ),
    };
    let tiles = match &featured.placings[..] {
        [placing] => totals(placing).tiles(placing.figures, Some(floors)),
        _ => tiles(featured.figures(), ranges(featured), Some(floors)),
    };
    Answer {
        headline,
        summary,
        tiles,
        adoption: recommended.and_then(|standing| adoption(standing, scored.granularity, host)),
        near_misses: ranking
            .near_misses()
            .iter()
            .take(NEAR_MISSES_SHOWN)
            .map(|it| near_miss(it, host))
            .collect(),
        alerts: alerts(scored, host),
        notes: notes(scored),
        ..Answer::default()
    }
}

fn totals<'a>(Placing { project, entry, .. }: &Placing<'a>) -> Totals<'a> {
    let both = |criterion| {
        let of = |suite: &Reduced| suite.run.metrics.get(criterion);
        of(&project.original).zip(of(&entry.suite))
    };
    let (all, kept) = both(Criterion::Tests).unwrap_or_default();
    Totals {
        tests: (all as usize, kept as usize),
        millis: both(Criterion::Time),
        measured: project.measured(&entry.name),
        faults: project.faults.as_ref(),
        lost_faults: entry.suite.lost.len(),
    }
}

fn ranges(standing: &Standing) -> [String; 4] {
    let figures: [fn(&Figures) -> Option<f64>; 4] =
        [|it| Some(it.rt), |it| Some(it.rc), |it| it.rf, |it| Some(it.rs)];
    figures.map(|figure| {
        let values = || standing.placings.iter().filter_map(|placing| figure(&placing.figures));
        let [least, most] =
            [f64::min, f64::max].map(|pick| percent_if_known(values().reduce(pick)));
        match values().count() {
            0 => "not measured".into(),
            _ if least == most => "on every project".into(),
            _ => format!("mean; from {least} to {most}"),
        }
    })
}

fn adoption(standing: &Standing, granularity: Option<Granularity>, host: &Host) -> Option<String> {
    let (entry, name) = (standing.entry(), standing.name);
    let by = |flag: &str| granularity.map(|it| format!(" {flag}{it}")).unwrap_or_default();
    match host {
        _ if entry.in_use => Some("nothing to do: it is in use".into()),
        _ if entry.kind == Kind::Candidate => entry.adoption.clone(),
        Host::Maven => {
            Some(format!("mvn tsr:reduce -Dtsr.strategy={name}{}", by("-Dtsr.granularity=")))
        }
        Host::Gradle => {
            Some(format!("gradle tsrReduce -Ptsr.strategy={name}{}", by("-Ptsr.granularity=")))
        }
        Host::Cli { suites } => {
            let options = format!("--strategy {name}{}", by("--granularity "));
            let command = |(suite, number)| match suites.len() {
                1 => format!("tsr reduce {suite} {options} --out reduced"),
                _ => format!("tsr reduce {suite} {options} --out reduced-{number}"),
            };
            let commands: Vec<_> = suites.iter().zip(1..).map(command).collect();
            Some(match commands.is_empty() {
                true => format!("give tsr reduce the option {options}"),
                false => commands.join("\n"),
            })
        }
    }
}

fn alerts(scored: &Scored, host: &Host) -> Vec<String> {
    let on = |project: &Project| match scored.is_study() {
        true => format!(" on {}", project.name),
        false => String::new(),
    };
    let mut alerts = Vec::new();
    for Placing { project, entry, breaches, .. } in scored.overall.in_use() {
        alerts.extend(breaches.iter().map(|breach| {
            format!("The suite in use, {}, breaks a floor{}: {breach}.", entry.name, on(project))
        }));
    }
    if let Some(best) = scored.overall.eligible().next()
        && let Some((project, doubt)) = best.doubted()
    {
        let remedy = match (doubt, host) {
            (Doubt::Sample { enough, .. }, Host::Maven) => format!(": -Dtsr.sample={enough}"),
            (Doubt::Sample { enough, .. }, Host::Gradle) => format!(": -Ptsr.sample={enough}"),
            _ => ".".into(),
        };
        let (name, on, doubt) = (best.name, on(project), doubt.words(best.name));
        alerts.push(format!("Not recommended{on}, though it scores best: {name} {doubt}{remedy}"));
    }
    for project in scored.projects {
        let failures = project.failures.iter();
        alerts
            .extend(failures.map(|(name, cause)| format!("{name} failed{}: {cause}", on(project))));
    }
    alerts.extend_from_slice(&scored.scoring.warnings);
    alerts
}

fn near_miss(standing: &Standing, host: &Host) -> (String, String) {
    let settings = [
        ("coverage", "maxCoverageLoss", "max-coverage-loss"),
        ("faults", "maxFaultLoss", "max-fault-loss"),
    ];
    let flags = settings.into_iter().filter_map(|(of, property, flag)| {
        let breaches = standing.breaches().filter(|(_, breach)| breach.of == of);
        let lost = (breaches.map(|(_, breach)| breach.lost).reduce(f64::max)? * 10.0).ceil() / 10.0;
        Some(match host {
            Host::Maven => format!("-Dtsr.{property}={lost}"),
            Host::Gradle => format!("-Ptsr.{property}={lost}"),
            Host::Cli { .. } => format!("--{flag} {lost}"),
        })
    });
    let words = format!(
        "{} saves {} of the recorded time, but {}",
        standing.name,
        percent(standing.figures().rt),
        standing.breach().unwrap_or_default(),
    );
    (words, flags.collect::<Vec<_>>().join(" "))
}

/// A note that holds for every project stands once.
fn notes(scored: &Scored) -> Vec<String> {
    let each: Vec<Vec<String>> = scored.projects.iter().map(project_notes).collect();
    let is_common = |note: &&String| each.iter().all(|notes| notes.contains(note));
    let mut notes: Vec<String> = each[0].iter().filter(is_common).cloned().collect();
    for (project, own) in scored.projects.iter().zip(&each) {
        let own = own.iter().filter(|note| !is_common(note));
        notes.extend(own.map(|note| format!("{}: {note}", project.name)));
    }
    notes
}

fn project_notes(project: &Project) -> Vec<String> {
    let mut notes: Vec<String> = left_out_note(&project.scale().left_out()).into_iter().collect();
    match &project.faults {
        Some(faults) => notes.extend(fault_notes(faults)),
        None => notes.push("No mutants were run, so the floor on faults is not checked.".into()),
    }
    notes.extend_from_slice(&project.notes);
    notes
}
