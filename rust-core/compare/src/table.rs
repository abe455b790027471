//! Scores a table of measurements that were taken elsewhere.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use serde::Serialize;
use tsr_assess::{Criterion, Metrics, Scale};
use tsr_import::sheet::Sheet;

use super::scoring::left_out_note;
use super::{AssessError, METRIC_COLUMNS, ORIGINAL, Scoring};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TableScores {
    version: u32,
    scenario: &'static str,
    /// By project, in the order of the table.
    scores: Vec<Score>,
    /// The best first.
    totals: Vec<Total>,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Score {
    project: String,
    tool: String,
    score: f64,
}

/// A tool's mean over the projects that have a row for it.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Total {
    tool: String,
    score: f64,
    projects: usize,
}

struct Row {
    line: u64,
    tool: String,
    metrics: Metrics,
}

pub fn score_table(path: &Path, scoring: &Scoring) -> Result<TableScores, AssessError> {
    let (mut scores, mut warnings) = (Vec::new(), scoring.warnings.clone());
    for (project, mut rows) in read(path)? {
        if let Some((line, criterion)) = gap(&rows) {
            let (path, column) = (path.into(), criterion.key());
            return Err(AssessError::EmptyCell { path, line, column, project });
        }
        let Some(original) = rows.iter().position(|row| row.tool == ORIGINAL) else {
            return Err(AssessError::NoOriginal { path: path.into(), project });
        };
        let original = rows.remove(original).metrics;
        let scale = Scale::new(original, &rows.iter().map(|row| row.metrics).collect::<Vec<_>>());
        warnings.extend(left_out_note(&scale.left_out()).map(|note| format!("{project}: {note}")));
        scores.extend(rows.into_iter().map(|Row { tool, metrics, .. }| Score {
            project: project.clone(),
            tool,
            score: scale.score(&metrics, &scoring.scenarios[0].1),
        }));
    }
    if scores.is_empty() {
        return Err(AssessError::NoTools { path: path.into() });
    }
    let totals = totals(&scores);
    Ok(TableScores { version: 1, scenario: scoring.name(), scores, totals, warnings })
}

/// Names that differ only in letter case are one, spelled as it first is.
fn read(path: &Path) -> Result<Vec<(String, Vec<Row>)>, AssessError> {
    let (mut sheet, [project, tool, criteria @ ..]) = Sheet::with_columns(path, METRIC_COLUMNS)?;
    let mut projects: Vec<(String, Vec<Row>)> = Vec::new();
    let mut tools = HashMap::from([(ORIGINAL.to_string(), ORIGINAL.to_string())]);
    let (mut indices, mut lines) = (HashMap::new(), HashMap::new());
    while sheet.advance()? {
        let mut metrics = Metrics::default();
        for (value, column) in metrics.0.iter_mut().zip(criteria) {
            *value = sheet.number(column)?;
            if value.is_some_and(|value| value < 0.0) {
                return Err(sheet.cell_error(column, "is negative; give what was measured").into());
            }
        }
        let (name, tool) = (sheet.text(project), sheet.text(tool));
        if name.is_empty() || tool.is_empty() {
            return Err(sheet
                .error("the project or the tool is empty; name both in each row")
                .into());
        }
        let tool = tools.entry(tool.to_lowercase()).or_insert_with(|| tool.into()).clone();
        let index = *indices.entry(name.to_lowercase()).or_insert_with(|| {
            projects.push((name.into(), Vec::new()));
            projects.len() - 1
        });
        if let Some(line) = lines.insert((index, tool.clone()), sheet.line()) {
            let problem =
                format!("line {line} has this project and tool too; keep one row, or their mean");
            return Err(sheet.error(problem).into());
        }
        projects[index].1.push(Row { line: sheet.line(), tool, metrics });
    }
    Ok(projects)
}

/// The line of a row that lacks a criterion which another row has.
fn gap(rows: &[Row]) -> Option<(u64, Criterion)> {
    let has = |row: &Row, criterion| row.metrics.get(criterion).is_some();
    let mut known = Criterion::ALL.into_iter().filter(|&it| rows.iter().any(|row| has(row, it)));
    known.find_map(|it| Some((rows.iter().find(|row| !has(row, it))?.line, it)))
}

fn totals(scores: &[Score]) -> Vec<Total> {
    let mut by_tool: Vec<&Score> = scores.iter().collect();
    by_tool.sort_by_key(|score| &score.tool);
    let total = |own: &[&Score]| Total {
        tool: own[0].tool.clone(),
        score: own.iter().map(|it| it.score).sum::<f64>() / own.len() as f64,
        projects: own.len(),
    };
    let mut totals: Vec<Total> = by_tool.chunk_by(|a, b| a.tool == b.tool).map(total).collect();
    totals.sort_by(|a, b| b.score.total_cmp(&a.score));
    totals
}

impl fmt::Display for TableScores {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Scores under {}, the best first. No floors apply.", self.scenario)?;
        let projects: Vec<&[Score]> = self.scores.chunk_by(|a, b| a.project == b.project).collect();
        for scores in &projects {
            let mut ranked: Vec<&Score> = scores.iter().collect();
            ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
            write!(out, "\n\n{}", scores[0].project)?;
            ranked.iter().try_for_each(|it| write!(out, "\n  {:.4}  {}", it.score, it.tool))?;
        }
        if projects.len() > 1 {
            write!(out, "\n\nTotal: the mean over {} projects", projects.len())?;
            for total in &self.totals {
                write!(out, "\n  {:.4}  {}", total.score, total.tool)?;
                if total.projects < projects.len() {
                    write!(out, " (over {} only)", total.projects)?;
                }
            }
        }
        Ok(())
    }
}
