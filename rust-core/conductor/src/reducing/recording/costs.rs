//! Splits recorded time into what a test costs, what its class costs, and what all tests share.
//!
//! Loading a class is paid by whichever test needs it first, and by another if that one is dropped.
//! Its price is estimated from the run itself, and moved from the test to the shared time.

use std::collections::HashMap;

use tsr_impact::ids;
use tsr_suite::suite::Setup;

use super::observed::{Effort, Observed};

/// Fewer loads than this say little about the price of one.
const TELLING_LOADS: f64 = 20.0;
const MOST_MILLIS_PER_LOAD: f64 = 3.0;
/// The estimate is rough, so every test keeps some of its time.
const MOST_SHARED: f64 = 0.9;

pub struct Costs<'a> {
    pub test_millis: HashMap<&'a str, f64>,
    pub setups: Vec<Setup>,
    pub shared_millis: f64,
    setups_by_class: HashMap<&'a str, Vec<u32>>,
}

impl<'a> Costs<'a> {
    pub fn of(observed: &'a Observed) -> Costs<'a> {
        let per_load = millis_per_load(observed);
        let mut shared_millis = 0.0;
        let mut own = |effort: Effort| {
            let loading = (effort.loads * per_load).min(effort.millis * MOST_SHARED);
            shared_millis += loading;
            rounded(effort.millis - loading)
        };
        let test_millis =
            observed.tests.iter().map(|(id, test)| (id.as_str(), own(test.effort))).collect();
        let mut setups = Vec::new();
        let mut setups_by_class: HashMap<&str, Vec<u32>> = HashMap::new();
        for (class, setup) in &observed.setups {
            setups_by_class.entry(class).or_default().push(setups.len() as u32);
            setups.push(Setup { name: class.clone(), millis: own(setup.effort) });
        }
        for (name, context) in &observed.contexts {
            for class in &context.users {
                setups_by_class.entry(class).or_default().push(setups.len() as u32);
            }
            setups.push(Setup { name: format!("context {name}"), millis: rounded(context.millis) });
        }
        Costs { test_millis, setups, shared_millis: rounded(shared_millis), setups_by_class }
    }

    pub fn setups_of(&self, id: &str) -> Vec<u32> {
        let classes = ids::with_enclosing(ids::class_of(id));
        let mut setups: Vec<u32> = classes
            .filter_map(|class| self.setups_by_class.get(class))
            .flatten()
            .copied()
            .collect();
        setups.sort_unstable();
        setups.dedup();
        setups
    }
}

/// The events that did least besides loading classes show the price best.
fn millis_per_load(observed: &Observed) -> f64 {
    let efforts = observed
        .tests
        .values()
        .map(|test| test.effort)
        .chain(observed.setups.values().map(|setup| setup.effort));
    let mut prices: Vec<f64> = efforts
        .filter(|effort| effort.loads >= TELLING_LOADS)
        .map(|effort| effort.millis / effort.loads)
        .collect();
    prices.sort_by(f64::total_cmp);
    prices.get(prices.len() / 4).map_or(0.0, |price| price.min(MOST_MILLIS_PER_LOAD))
}

fn rounded(millis: f64) -> f64 {
    (millis * 1000.0).round() / 1000.0
}
