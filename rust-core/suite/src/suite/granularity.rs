//! What counts as one requirement: a probe, or the lines or the method that it proves to have run.

use std::collections::HashMap;

use tsr_reduce::{Row, Strategy};

use super::CoveredClass;

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum Granularity {
    Probe,
    Line,
    Method,
}

impl Granularity {
    /// Lines for clustering, as in its paper. Otherwise probes, so that no coverage figure falls.
    pub fn default_for(strategy: &Strategy) -> Granularity {
        if strategy.is_cluster() { Granularity::Line } else { Granularity::Probe }
    }
}

impl CoveredClass {
    /// Its source file, such as `p/q/Calc.java`, or its name if it was compiled without one.
    pub fn source_path(&self) -> String {
        match (&self.source, self.name.rsplit_once('.')) {
            (Some(file), Some((package, _))) => format!("{}/{file}", package.replace('.', "/")),
            (Some(file), None) => file.clone(),
            (None, _) => self.name.clone(),
        }
    }
}

/// Something that a probe proves to have run. They sort in program order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Unit {
    /// The class, or for lines the first class of the same source file.
    class: u32,
    part: Part,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Line(u32),
    Method(u32),
    Probe(u32),
}

/// Translates rows of probes into rows of coarser requirements.
pub(crate) struct Coarsening {
    pub requirements: usize,
    /// Those of probe `p` are `targets[starts[p]..starts[p + 1]]`.
    starts: Vec<usize>,
    targets: Vec<u32>,
}

impl Coarsening {
    pub fn new(classes: &[CoveredClass], granularity: Granularity) -> Coarsening {
        let mut first_of_file = HashMap::new();
        let mut units = Vec::new();
        let mut starts = vec![0];
        for (class, index) in classes.iter().zip(0..) {
            // A line that a class shares with one nested in it is still one line.
            let file = *first_of_file.entry((class.sibling, class.source_path())).or_insert(index);
            for probe in &class.probes {
                let own = |part| Unit { class: index, part };
                match granularity {
                    Granularity::Method => units.push(own(Part::Method(probe.method))),
                    Granularity::Line if !probe.lines.is_empty() => {
                        let unit = |&line| Unit { class: file, part: Part::Line(line) };
                        units.extend(probe.lines.iter().map(unit));
                    }
                    _ => units.push(own(Part::Probe(starts.len() as u32))),
                }
                starts.push(units.len());
            }
        }
        let mut distinct = units.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let number = |unit: &Unit| distinct.partition_point(|other| other < unit) as u32;
        Coarsening {
            requirements: distinct.len(),
            starts,
            targets: units.iter().map(number).collect(),
        }
    }

    pub fn apply(&self, probes: &Row) -> Row {
        let targets = |probe: usize| &self.targets[self.starts[probe]..self.starts[probe + 1]];
        probes.iter().flat_map(|probe| targets(probe as usize)).copied().collect()
    }
}
