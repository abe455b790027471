//! Spells a strategy in its shortest form, so that equal strategies have equal names.

use std::fmt::{self, Display, Formatter};

use super::words::{ALGORITHMS, COSTS, ORDERS, TIES, UNITS, word};
use super::*;
use crate::cluster::{Cut, Measure, Ties};

impl Display for Strategy {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut spelling = Spelling(String::new());
        match self.method {
            Method::Balanced { extra } => {
                spelling.name("balanced").set("extra", extra, DEFAULT_EXTRA)
            }
            Method::Budget(budget) => spelling.name("budget").set("time", budget, DEFAULT_BUDGET),
            Method::Cluster(options) => spelling.name("cluster").cluster(options),
            Method::Cover { algorithm, cost, coverage } => spelling
                .name(word(ALGORITHMS, algorithm))
                .set("cost", word(COSTS, cost), word(COSTS, algorithm.default_cost()))
                .set("coverage", coverage, FULL_COVERAGE),
            Method::Prioritize { order, drop } => spelling
                .name("prioritize")
                .set("order", word(ORDERS, order), word(ORDERS, Order::Additional))
                .set("drop", drop, DEFAULT_DROP),
        }
        .set("seed", self.seed, 0);
        f.pad(&spelling.0)
    }
}

struct Spelling(String);

impl Spelling {
    fn name(&mut self, name: &str) -> &mut Self {
        self.0 += name;
        self
    }

    fn set<T: Display + PartialEq>(&mut self, key: &str, value: T, default: T) -> &mut Self {
        if value != default {
            self.0 += &format!(":{key}={value}");
        }
        self
    }

    fn cluster(&mut self, options: cluster::Options) -> &mut Self {
        self.set("measure", options.measure.name(), Measure::Cosine.name());
        match options.cut {
            Cut::Preset => self,
            Cut::Percent(percent) => self.name(&format!(":cut={percent}")),
            Cut::Loss(loss) => self.name(":cut=loss").set("loss", loss, DEFAULT_LOSS),
            Cut::Best => self.name(":cut=best"),
        }
        .set("ties", word(TIES, options.ties), word(TIES, Ties::Stable))
    }
}

impl Display for Budget {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Budget::Percent(percent) => write!(f, "{percent}%"),
            Budget::Millis(millis) => {
                let units = UNITS.iter().filter(|(_, size)| *size <= millis.max(1.0));
                let exact = units.filter(|(_, size)| millis / size * size == millis);
                let spellings = exact.map(|(unit, size)| format!("{}{unit}", millis / size));
                f.write_str(&spellings.min_by_key(String::len).unwrap_or_default())
            }
        }
    }
}
