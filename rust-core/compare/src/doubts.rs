//! What speaks against a suite that seems to be within the floors: a wide interval, or a real run.

use tsr_assess::stats::loss_interval;
use tsr_base::format::{count, duration, percent};

use super::model::{Entry, Faults, Project};

#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// The fault loss may be as high as `most`. A sample of `enough` would rule that out.
    Sample { most: f64, enough: usize },
    /// It ran no faster than the full suite, or `timed`, which drops as much, didn't.
    Run { timed: String, full_millis: f64, reduced_millis: f64 },
}

impl Doubt {
    pub fn of(project: &Project, entry: &Entry, fault_floor: f64) -> Option<Doubt> {
        let of_sample = |faults| of_sample(faults, entry.figures().rf, fault_floor);
        project.faults.as_ref().and_then(of_sample).or_else(|| of_run(project, entry))
    }

    pub fn tag(&self) -> &'static str {
        match self {
            Doubt::Sample { .. } => "the sample is too small to tell",
            Doubt::Run { .. } => "no faster in a real run",
        }
    }

    /// What follows a suite's name.
    pub fn words(&self, name: &str) -> String {
        match self {
            Doubt::Sample { most, enough } => format!(
                "may lose up to {} of the faults (95% interval). If its loss stays as it is, a \
                 sample of {} mutants would tell",
                percent(*most),
                count(*enough)
            ),
            Doubt::Run { timed, full_millis, reduced_millis } => format!(
                "{}saved no time in a real run: it took {}, and the full suite {}",
                if timed == name {
                    "".into()
                } else {
                    format!("saves no more than {timed}, which ")
                },
                duration(*reduced_millis),
                duration(*full_millis)
            ),
        }
    }
}

fn of_sample(faults: &Faults, lost: Option<f64>, floor: f64) -> Option<Doubt> {
    let all = faults.sampled_from? as usize;
    let most_with = |sample: usize| {
        let killed = faults.killed.len() * sample / faults.mutants.max(1);
        let interval = loss_interval(lost.unwrap_or(0.0), killed, sample as f64 / all as f64);
        interval.map_or(if sample < all { 100.0 } else { 0.0 }, |(_, most)| most)
    };
    let most = Some(most_with(faults.mutants)).filter(|&most| most > floor)?;
    let (mut too_few, mut enough) = (faults.mutants, all);
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        *(if most_with(middle) > floor { &mut too_few } else { &mut enough }) = middle;
    }
    Some(Doubt::Sample { most, enough })
}

fn of_run(project: &Project, entry: &Entry) -> Option<Doubt> {
    let is_timed = project.measured(&entry.name).is_some();
    let witnesses = project.entries.iter().filter(|other| match is_timed {
        true => other.name == entry.name,
        false => other.figures().rt >= entry.figures().rt,
    });
    let mut runs = witnesses.filter_map(|it| Some((it, project.measured(&it.name)?)));
    runs.find(|(_, run)| run.is_noise()).map(|(timed, run)| Doubt::Run {
        timed: timed.name.clone(),
        full_millis: run.full_millis,
        reduced_millis: run.reduced_millis,
    })
}
