//! The user's weights and floors.

use std::path::Path;

use tsr_assess::{Criterion, Floors, SCENARIOS, Weights, judge};
use tsr_base::files;

use super::AssessError;

/// The name under which a file of judgements is shown.
const JUDGED: &str = "your weights";

#[derive(Clone, Debug)]
pub struct Scoring {
    /// The chosen one first.
    pub scenarios: Vec<(&'static str, Weights)>,
    pub floors: Floors,
    pub warnings: Vec<String>,
}

impl Scoring {
    /// `scenario` is a name, or the path of a file of judgements. `None` means the default.
    pub fn new(
        scenario: Option<&str>,
        max_coverage_loss: Option<f64>,
        max_fault_loss: Option<f64>,
    ) -> Result<Scoring, AssessError> {
        let floor = |of, asked: Option<f64>, default| match asked.unwrap_or(default) {
            value @ 0.0..=100.0 => Ok(value),
            value => Err(AssessError::Floor { of, value }),
        };
        let floors = Floors {
            coverage_loss: floor("coverage", max_coverage_loss, Floors::default().coverage_loss)?,
            fault_loss: floor("fault", max_fault_loss, Floors::default().fault_loss)?,
        };
        let mut scoring = Scoring { scenarios: SCENARIOS.into(), floors, warnings: Vec::new() };
        let Some(scenario) = scenario.map(str::trim) else { return Ok(scoring) };
        match SCENARIOS.iter().position(|(name, _)| name.eq_ignore_ascii_case(scenario)) {
            Some(chosen) => scoring.scenarios[..=chosen].rotate_right(1),
            None if Path::new(scenario).exists() => scoring.add_judgements(Path::new(scenario))?,
            None => {
                let known = SCENARIOS.map(|(name, _)| name).join(", ");
                return Err(AssessError::UnknownScenario { name: scenario.into(), known });
            }
        }
        Ok(scoring)
    }

    fn add_judgements(&mut self, path: &Path) -> Result<(), AssessError> {
        let judged = judge(&files::read_text(path)?)
            .map_err(|source| AssessError::Judgements { path: path.into(), source })?;
        self.scenarios.insert(0, (JUDGED, judged.weights));
        self.warnings.extend(judged.inconsistent.iter().map(|(group, ratio)| {
            format!(
                "The judgements of {group} contradict each other: their consistency ratio is \
                 {ratio:.2}, and should be at most 0.1. Revise them."
            )
        }));
        Ok(())
    }

    pub fn name(&self) -> &'static str {
        self.scenarios[0].0
    }
}

/// Names the criteria that a project's scores lack, if there are any.
pub fn left_out_note(criteria: &[Criterion]) -> Option<String> {
    let labels: Vec<&str> = criteria.iter().map(|criterion| criterion.label()).collect();
    (!labels.is_empty())
        .then(|| format!("Not known, so left out of the score: {}.", labels.join(", ")))
}
