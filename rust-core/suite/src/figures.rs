//! What a reduced suite saves and loses, as every stored file and `--json` spell it.

use serde::{Deserialize, Serialize};
use tsr_reduce::Suite;

/// Percentages: tests dropped, time saved, requirements lost and faults lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub rs: f64,
    pub rt: f64,
    pub rc: f64,
    pub rf: Option<f64>,
}

impl Figures {
    /// To two places, for a file that is committed.
    pub fn of(suite: &Suite, kept: &[bool]) -> Figures {
        let figures = suite.figures(kept);
        let rounded = |percent: f64| (percent * 100.0).round() / 100.0;
        Figures {
            rs: rounded(figures.rs),
            rt: rounded(figures.rt),
            rc: rounded(figures.rc),
            rf: figures.rf.map(rounded),
        }
    }

    /// Faults count where they were measured.
    pub fn mean(all: &[Figures]) -> Figures {
        let mean = |figure: fn(&Figures) -> Option<f64>| {
            let known: Vec<f64> = all.iter().filter_map(figure).collect();
            tsr_assess::stats::Summary::of(&known).map(|summary| summary.mean)
        };
        Figures {
            rs: mean(|it| Some(it.rs)).unwrap_or_default(),
            rt: mean(|it| Some(it.rt)).unwrap_or_default(),
            rc: mean(|it| Some(it.rc)).unwrap_or_default(),
            rf: mean(|it| it.rf),
        }
    }
}

impl From<tsr_reduce::Figures> for Figures {
    fn from(tsr_reduce::Figures { rs, rt, rc, rf }: tsr_reduce::Figures) -> Self {
        Figures { rs, rt, rc, rf }
    }
}
