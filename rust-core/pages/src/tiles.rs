//! The four figures that open a page, and what a reader must know to trust them.

use crate::html::{Tile, Tone};
use tsr_assess::Floors;
use tsr_base::format::{count, duration, percent};

use tsr_suite::faults::Faults;
use tsr_suite::figures::Figures;
use tsr_suite::selection::Measured;

/// What stands behind a suite's figures. Pairs hold the full suite's value first.
pub struct Totals<'a> {
    pub tests: (usize, usize),
    pub millis: Option<(f64, f64)>,
    pub measured: Option<Measured>,
    pub faults: Option<&'a Faults>,
    pub lost_faults: usize,
}

impl Totals<'_> {
    /// A measured saving takes the place of the recorded one.
    pub fn tiles(&self, figures: Figures, floors: Option<Floors>) -> Vec<Tile> {
        let mut tiles = tiles(figures, self.details(figures), floors);
        if let Some(run) = self.measured {
            let (reduced, full) = (duration(run.reduced_millis), duration(run.full_millis));
            let detail = format!("a real run took {reduced} instead of {full}{}", noise(run));
            tiles[0] =
                Tile { label: "Time saved", percent: Some(run.saving()), detail, ..tiles[0] };
        }
        tiles
    }

    fn details(&self, figures: Figures) -> [String; 4] {
        let time = self.millis.map_or("in tests, as none has a time".into(), |(full, reduced)| {
            format!("{} instead of {}; a real run saves less", duration(reduced), duration(full))
        });
        let coverage = match figures.rc {
            0.0 => "all that the full suite covers is still covered",
            _ => "of what the full suite covers",
        };
        let faults = self.faults.map_or("not measured: no mutants were run".into(), |faults| {
            let (lost, killed) = (count(self.lost_faults), count(faults.killed.len()));
            format!("{lost} of {killed} killed mutants{}", interval(faults, figures))
        });
        let tests = format!("{} of {} still run", count(self.tests.1), count(self.tests.0));
        [time, coverage.into(), faults, tests]
    }
}

/// Empty unless the mutants are a sample.
pub fn interval(faults: &Faults, figures: Figures) -> String {
    let interval = figures.rf.and_then(|lost| faults.interval(lost));
    interval.map_or(String::new(), |(low, high)| {
        format!(" (95% interval {low:.1}% to {})", percent(high))
    })
}

/// Without floors, only no loss at all is marked as good, and nothing as bad.
pub fn tiles(figures: Figures, details: [String; 4], floors: Option<Floors>) -> Vec<Tile> {
    let tone = |coverage: f64, faults: Option<f64>| match floors {
        Some(floors) if floors.breaches(coverage, faults).is_empty() => Tone::Good,
        Some(_) => Tone::Bad,
        None if coverage == 0.0 && faults.is_none_or(|lost| lost == 0.0) => Tone::Good,
        None => Tone::Plain,
    };
    let tiles = [
        ("Recorded time saved", Some(figures.rt), Tone::Plain),
        ("Coverage lost", Some(figures.rc), tone(figures.rc, None)),
        ("Faults lost", figures.rf, figures.rf.map_or(Tone::Plain, |lost| tone(0.0, Some(lost)))),
        ("Tests dropped", Some(figures.rs), Tone::Plain),
    ];
    let tile = |((label, percent, tone), detail)| Tile { label, percent, detail, tone };
    tiles.into_iter().zip(details).map(tile).collect()
}

fn noise(run: Measured) -> String {
    if run.noise_millis > 0.0 {
        format!(" (± {:.0} points)", run.noise().ceil())
    } else {
        "".into()
    }
}

/// "saves 60.0% of the recorded time, and loses …"
pub fn savings_and_losses(figures: Figures, measured: Option<Measured>) -> String {
    let share = |lost: f64, of: &str| match lost {
        0.0 => format!("no {of}"),
        _ => format!("{} of the {of}", percent(lost)),
    };
    let mut losses = share(figures.rc, "coverage");
    losses.extend(figures.rf.map(|lost| format!(" and {}", share(lost, "faults"))));
    let saves = match measured {
        None if figures.rt == 0.0 => "no time".into(),
        None => share(figures.rt, "recorded time"),
        Some(run) if run.is_noise() => "no time that a real run can tell from noise".into(),
        Some(run) => format!("{} in a real run{}", share(run.saving(), "time"), noise(run)),
    };
    format!("saves {saves}, and loses {losses}")
}

/// What the fault loss does not count.
pub fn fault_notes(faults: &Faults) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(all) = faults.sampled_from.filter(|&all| all > faults.mutants as u64) {
        let (run, all) = (count(faults.mutants), count(all as usize));
        notes.push(format!("Fault loss is estimated from a sample: {run} of {all} mutants."));
    }
    if faults.timed_out + faults.unattributed > 0 {
        notes.push(format!(
            "Mutants counted apart, as neither kept nor lost: {} timed out, {} killed by no single test.",
            count(faults.timed_out),
            count(faults.unattributed)
        ));
    }
    if faults.killed.is_empty() {
        notes.push("The full suite kills no mutant, so fault loss says nothing.".into());
    }
    notes
}
