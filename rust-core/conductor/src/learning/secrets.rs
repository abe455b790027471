//! Seals the hashes of whatever may be secret: variables, properties and the files that git doesn't
//! track. `tsr_impact::portable` keeps sealed inputs out of the records that are committed.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use tsr_base::files;
use tsr_impact::input::{ABSENT, Input, Kind, Seal, UNKNOWN};
use tsr_impact::ledger::Page;
use tsr_observe::today::Today;
use tsr_store::seal::{self, FULL_COST};

use super::tracked::Tracked;
use crate::Execution;

const BUILD_FILES: [&str; 4] = ["pom.xml", "build.gradle", "build.gradle.kts", "gradle.properties"];

/// Computes each seal once, though several pages hold it.
#[derive(Default)]
pub struct Sealer(Mutex<HashMap<ToSeal, Arc<OnceLock<u64>>>>);

/// With the name and the plain hash of a value.
type ToSeal = (Seal, String, u64);

impl Sealer {
    pub fn sealed(&self, seal: Seal, name: &str, hash: u64) -> u64 {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all.entry((seal, name.into(), hash)).or_default().clone();
        drop(all);
        *known.get_or_init(|| seal::sealed(seal, name, hash))
    }

    /// An input keeps the seal that it has in `earlier` pages, so that equal records stay equal.
    pub fn seal<'a>(
        &self,
        inputs: &mut [Input],
        is_secret: impl Fn(&Input) -> bool + Sync,
        earlier: impl Iterator<Item = &'a Page>,
    ) {
        let sealed = earlier
            .flat_map(|page| &page.inputs)
            .filter_map(|it| Some(((it.kind, &it.name), it.seal?)));
        let known: HashMap<(Kind, &String), Seal> = sealed.collect();
        let salt = known
            .values()
            .map(|seal| seal.salt)
            .min()
            .unwrap_or_else(|| RandomState::new().hash_one(0));
        let is_open =
            |input: &Input| input.seal.is_none() && ![ABSENT, UNKNOWN].contains(&input.hash);
        let secrets: Vec<&mut Input> =
            inputs.par_iter_mut().filter(|it| is_open(it) && is_secret(it)).collect();
        let file_cost = seal::cost_for(secrets.iter().filter(|it| is_content(it)).count());
        secrets.into_par_iter().with_max_len(1).for_each(|input| {
            let cost = if is_content(input) { file_cost } else { FULL_COST };
            let seal =
                known.get(&(input.kind, &input.name)).copied().unwrap_or(Seal { salt, cost });
            (input.hash, input.seal) = (self.sealed(seal, &input.name, input.hash), Some(seal));
        });
    }
}

/// A project may have thousands of such inputs, so they share a budget.
fn is_content(input: &Input) -> bool {
    matches!(input.kind, Kind::File | Kind::Snapshot | Kind::Resource | Kind::Resources)
}

/// Tells what may be secret from what anyone with the sources knows.
pub struct Secrets<'a> {
    execution: &'a Execution,
    today: &'a Today,
    tracked: Tracked,
    /// The text of the tracked build files of this module and of those around it.
    build: String,
}

impl<'a> Secrets<'a> {
    pub fn of(execution: &'a Execution, today: &'a Today) -> Secrets<'a> {
        let tracked = Tracked::around(&execution.module_dir);
        let folders =
            execution.module_dir.ancestors().filter(|it| it.starts_with(&execution.root_dir));
        let paths = folders.flat_map(|folder| BUILD_FILES.map(|name| folder.join(name)));
        let build =
            paths.filter(|path| tracked.holds(path)).map(|path| files::read_lossy(&path)).collect();
        Secrets { execution, today, tracked, build }
    }

    pub fn include(&self, input: &Input) -> bool {
        let Secrets { execution, today, tracked, .. } = self;
        match input.kind {
            Kind::File | Kind::Snapshot => {
                !today.path_of(input).is_some_and(|path| tracked.holds(&path))
            }
            Kind::Resource | Kind::Resources => {
                !today.own_copies(&input.name).iter().all(|it| tracked.holds(it))
            }
            Kind::Property => {
                !self.values_of(&input.name).all(|value| self.states(&input.name, value))
            }
            Kind::Declared => today
                .declared_files(&input.name)
                .is_none_or(|all| !all.iter().all(|it| tracked.holds(it))),
            Kind::Manifest => input.member.is_empty(),
            Kind::Machine if tsr_observe::today::PUBLIC.contains(&input.name.as_str()) => false,
            // The command line can set the filters.
            Kind::Platform if input.name == tsr_observe::today::FILTERS => {
                let is_given = |value: &String| {
                    execution.test_properties.values().any(|it| it == value)
                        && !self.build.contains(value)
                };
                execution.filters.values().any(is_given)
            }
            kind => kind.may_be_secret(),
        }
    }

    /// Each that the test JVM is given. A property that stands for the class path has none.
    fn values_of(&self, property: &str) -> impl Iterator<Item = &'a str> {
        let (execution, flag) = (self.execution, format!("-D{property}="));
        let inherited = execution.variables.values().filter(|value| value.contains(&flag));
        let flags = execution.jvm_arguments.iter().filter_map(|it| it.strip_prefix(&flag));
        let given = execution.test_properties.get(property).into_iter().chain(inherited);
        Vec::from_iter(given.map(String::as_str).chain(flags)).into_iter()
    }

    /// Whether a line of the build's own files sets the property to this very value.
    fn states(&self, property: &str, value: &str) -> bool {
        let mut rests = self.build.lines().filter_map(|line| Some(line.split_once(property)?.1));
        rests.any(|rest| {
            rest.trim_start_matches(['>', '=', ',', ':', ' ', '"', '\'']).starts_with(value)
        })
    }
}
