//! What an assessment prints: the head of the ranking, and then the answer.

use std::path::Path;

use tsr_base::format::{count, duration, percent, percent_if_known};
use tsr_pages::assessment::Gist;
use tsr_pages::{interval, savings_and_losses};

use tsr_compare::Scored;
use tsr_compare::model::Kind;
use tsr_compare::ranking::{Ranking, Standing};

/// Candidates are listed too, wherever they rank.
const LISTED: usize = 5;

pub fn text(scored: &Scored, gist: &Gist, report: &Path) -> String {
    let (ranking, floors) = (&scored.overall, scored.scoring.floors);
    let subject = match scored.projects {
        [project] => project.name.clone(),
        projects => format!("Means over {} projects", projects.len()),
    };
    let within = ranking.0.iter().filter(|standing| !standing.breaks_floor()).count();
    let mut lines = vec![
        format!(
            "{subject}, scored under {}: {} of {} within the floors (coverage lost <= {}%, faults lost <= {}%)",
            scored.scoring.name(),
            count(within),
            count(ranking.0.len()),
            floors.coverage_loss,
            floors.fault_loss
        ),
        "  score  recorded time saved  coverage lost  faults lost  suite".into(),
    ];
    let listed =
        |&(rank, it): &(usize, &Standing)| rank < LISTED || it.entry().kind == Kind::Candidate;
    lines.extend(ranking.0.iter().enumerate().filter(listed).map(|(_, standing)| row(standing)));
    lines.extend_from_slice(&gist.notes);
    if scored.is_study() {
        for (project, ranking) in scored.projects.iter().zip(&scored.each) {
            let best = recommendation(ranking).unwrap_or("none within the floors".into());
            lines.push(format!("Best for {}: {best}.", project.name));
        }
    }
    lines.push(match recommendation(ranking) {
        Some(best) => format!("Recommended: {best}."),
        None if ranking.eligible().next().is_some() => "No suite can be recommended.".into(),
        None => "No suite can be recommended: keep the full suite, compare other strategies or \
                 allow more loss."
            .into(),
    });
    lines.extend(gist.adoption.iter().map(|adoption| format!("To adopt it: {adoption}")));
    lines.extend_from_slice(&gist.near_misses);
    lines.extend_from_slice(&gist.alerts);
    lines.push(format!("Report: {}", report.display()));
    lines.join("\n")
}

fn row(standing: &Standing) -> String {
    let (score, figures) = (standing.score(0), standing.figures());
    let (rt, rc, rf) = (percent(figures.rt), percent(figures.rc), percent_if_known(figures.rf));
    let remarks = standing.breach().into_iter().chain(standing.remark());
    let remarks: String = remarks.map(|remark| format!(" ({remark})")).collect();
    format!("  {score:.3}  {rt:>19}  {rc:>13}  {rf:>11}  {}{remarks}", standing.name)
}

fn recommendation(ranking: &Ranking) -> Option<String> {
    let best = ranking.recommended()?;
    let alone = best.placings.first().filter(|_| best.placings.len() == 1);
    let measured = alone.and_then(|placing| placing.project.measured(best.name));
    let mut text = format!("{} {}", best.name, savings_and_losses(best.figures(), measured));
    if let Some(placing) = alone {
        text.extend(placing.project.faults.iter().map(|faults| interval(faults, placing.figures)));
        text.extend(placing.project.walls(best.name).map(|(full, reduced)| {
            format!("; a real run took {} instead of {}", duration(reduced), duration(full))
        }));
    }
    Some(text)
}
