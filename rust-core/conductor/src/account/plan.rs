//! The `plan` goal: deals the test classes out to shards of equal time.

use std::collections::BTreeMap;

use tsr_base::files;
use tsr_base::words::{counted, duration};

use crate::account::Account;
use crate::fates::{Item, shares, time};
use crate::settings::shards::Plan;
use crate::{Error, Execution, Job, Settings, Step};

const MOST_SHARDS: u32 = 1000;

/// Expected milliseconds.
#[derive(Clone, Copy, Default)]
struct Load {
    /// Of the tests that would run now.
    now: f64,
    /// Of all tests, which a node with another ledger may run.
    all: f64,
}

/// It follows a preview of each execution.
pub fn plan(executions: &[Execution]) -> Result<Step, Error> {
    let Some(first) = executions.first() else { return Err(Error::NoTests) };
    let mut job = Job::of(first)?;
    if crate::switched_off(first)? {
        return Ok(job.reply);
    }
    let mut tests = Vec::new();
    for execution in executions {
        tests.extend(
            Account::take_preview(&Job::of(execution)?)?.into_iter().flat_map(|it| it.tests),
        );
    }
    let shards = Settings::parse(first, "shards")?
        .filter(|shards| (1..=MOST_SHARDS).contains(shards))
        .ok_or_else(|| Error::NoShardCount {
            most: MOST_SHARDS,
            flag: first.tool.flag("shards=4"),
        })?;
    let is_timed = tests.iter().any(|test| test.millis > 0.0);
    let (plan, loads) = deal(&loads(tests), shards);

    let path = match Settings::text(first, "plan") {
        Some(typed) => first.root_dir.join(typed),
        None => job.layout.whole_build.join("plan.json"),
    };
    files::write_with(&path, |out| Ok(serde_json::to_writer_pretty(out, &plan)?))?;
    let times: Vec<String> = loads.iter().map(|load| duration(load.now)).collect();
    let times = match is_timed {
        true => format!("of about {}", times.join(", ")),
        false => "by their numbers of tests, since there is no ledger to give times".into(),
    };
    let (shown, flag) = (job.shown(&path), |setting: String| first.tool.flag(&setting));
    job.reply.say(format!(
        "dealt {} to {} {times}. On each node: {} {}",
        counted(plan.classes.len(), "test class"),
        counted(shards as usize, "shard"),
        flag(format!("plan={shown}")),
        flag(format!("shard=1/{shards}")),
    ));
    Ok(job.reply)
}

/// A test that has never run is taken for an average one.
fn loads(mut tests: Vec<Item>) -> BTreeMap<String, Load> {
    let timed: Vec<f32> = tests.iter().map(|it| it.millis).filter(|&it| it > 0.0).collect();
    let average = (timed.iter().sum::<f32>() / timed.len() as f32).max(1.0);
    tests
        .iter_mut()
        .filter(|it| it.passed.is_none() && it.millis == 0.0)
        .for_each(|it| it.millis = average);
    // Several classes share a context, so each bears only its part of the start.
    for (share, test) in
        shares(&tests).into_iter().zip(&mut tests).filter(|it| !it.1.contexts.is_empty())
    {
        (test.millis, test.setup_millis) = (test.millis + share as f32, 0.0);
        test.contexts.clear();
    }
    let mut by_class: BTreeMap<&str, Vec<&Item>> = BTreeMap::new();
    tests.iter().for_each(|test| by_class.entry(test.owner()).or_default().push(test));
    let load = |tests: Vec<&Item>| Load {
        now: time(tests.iter().copied().filter(|test| test.runs())),
        all: time(tests),
    };
    by_class.into_iter().map(|(class, tests)| (class.into(), load(tests))).collect()
}

/// The longest class goes first, each to the shard that has the least so far.
fn deal(classes: &BTreeMap<String, Load>, shards: u32) -> (Plan, Vec<Load>) {
    let mut order = Vec::from_iter(classes);
    order.sort_by(|(_, a), (_, b)| b.now.total_cmp(&a.now).then(b.all.total_cmp(&a.all)));
    let (mut plan, mut loads) = (Plan::new(shards), vec![Load::default(); shards as usize]);
    for (class, load) in order {
        let weight = |it: &Load| if load.now > 0.0 { it.now } else { it.all };
        let least = (1..).zip(&mut loads).min_by(|(_, a), (_, b)| weight(a).total_cmp(&weight(b)));
        let (index, shard) = least.expect("there is a shard");
        *shard = Load { now: shard.now + load.now, all: shard.all + load.all };
        plan.classes.insert(class.clone(), index);
    }
    (plan, loads)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_runs_now_is_dealt_evenly_and_the_rest_evens_out_a_full_run() {
        let classes = [("A", 6.0, 6.0), ("B", 3.0, 20.0), ("C", 3.0, 3.0), ("D", 0.0, 17.0)];
        let classes = classes.map(|(class, now, all)| (class.to_owned(), Load { now, all }));
        let (plan, loads) = deal(&classes.into(), 2);
        assert_eq!(Vec::from_iter(plan.classes.into_values()), [1, 2, 2, 1]);
        assert!(loads.iter().all(|load| load.now == 6.0 && load.all == 23.0));
    }
}
