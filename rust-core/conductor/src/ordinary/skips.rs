//! What a run leaves out, in the forms that the agent and the build tool take.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tsr_base::files;
use tsr_impact::drivers;
use tsr_impact::forecast::{ClassForecast, ELSEWHERE, Forecast, may_run_others};
use tsr_impact::ids;
use tsr_impact::ledger::{Outcome, Page};
use tsr_impact::program::internal;

use crate::learning::View;
use crate::{AgentOptions, Job};

/// It waits in the build folder while the tests run.
#[derive(Default, Serialize, Deserialize)]
pub struct Skips {
    /// How many runs of this build came before.
    pub earlier_runs: u32,
    pub tests: BTreeSet<String>,
    /// The top-level classes of which nothing runs.
    classes: BTreeSet<String>,
    /// Those that the build tool need not even load, and the others.
    pub excluded: BTreeSet<String>,
    pub others: BTreeSet<String>,
    /// The running tests that are unchanged, each with whether it is needed or merely not left out.
    pub unchanged: BTreeMap<String, bool>,
    /// Those of them that [only prove](tsr_impact::together::Verdict::only_proves) something.
    pub provers: BTreeSet<String>,
    /// The outcomes in the last run that this one is to check.
    pub checked: BTreeMap<String, Outcome>,
}

impl Skips {
    /// Only the tests that the forecast skips.
    pub fn of_tests(forecast: &Forecast) -> Skips {
        let verdicts = || forecast.verdicts().iter();
        let unchanged = verdicts().filter(|it| it.reason.is_some_and(|why| !why.may_act_anew()));
        Skips {
            tests: verdicts()
                .filter(|it| it.reason.is_none())
                .map(|it| it.id.to_string())
                .collect(),
            unchanged: unchanged.map(|it| (it.id.to_string(), it.is_needed())).collect(),
            provers: verdicts().filter(|it| it.only_proves()).map(|it| it.id.to_string()).collect(),
            ..Skips::default()
        }
    }

    /// Also the classes that need not be searched.
    pub fn of_classes(forecast: &Forecast, view: &View) -> Skips {
        let mut skips = Skips::of_tests(forecast);
        // Under TestNG any class may hold set-up or groups that the others need.
        let is_testng = view.today.has_class("org/testng/TestNG");
        let is_needless = |class: &ClassForecast| {
            let name = internal(&class.name);
            let is_helper = || {
                !class.unsettled
                    && forecast.verdicts_of(class).is_empty()
                    && !view.program.may_hold_tests(&name)
            };
            let runs_others = || {
                view.program.is_suite(&name) && may_run_others(&name, &view.ledger, view.program)
            };
            !is_testng && (forecast.skips(class) && !runs_others() || is_helper())
        };
        for class in forecast.classes.iter().filter(|class| class.name != ELSEWHERE) {
            skips.classes.extend(forecast.skips(class).then(|| class.name.clone()));
            let list = if is_needless(class) { &mut skips.excluded } else { &mut skips.others };
            list.insert(class.name.clone());
        }
        skips
    }

    /// One that has not proved its point in the run of this page counts as affected after all.
    pub fn check_provers(&mut self, page: &Page, view: &View) {
        for record in &page.tests {
            if self.provers.contains(&record.name) && !drivers::is_proof(record, page, &view.ledger)
            {
                self.provers.remove(&record.name);
                self.unchanged.remove(&record.name);
            }
        }
    }

    pub fn bring_back(&mut self, id: &str) {
        let class = ids::top_level(id);
        self.tests.remove(id);
        self.classes.remove(class);
        self.others.extend(self.excluded.take(class));
    }

    pub fn options(&self) -> AgentOptions {
        let singly = self.tests.iter().filter(|id| !self.classes.contains(ids::top_level(id)));
        AgentOptions {
            drop: singly.cloned().collect(),
            drop_classes: self.classes.iter().cloned().collect(),
            ..AgentOptions::default()
        }
    }
}

/// Whether the classes are shuffled by a fixed seed. Some of them then come in another order than
/// they do among all.
pub fn order_depends_on_the_set(job: &Job, view: &View) -> bool {
    let execution = job.execution;
    let mut texts: Vec<String> = view
        .today
        .own_copies("junit-platform.properties")
        .iter()
        .map(|it| files::read_lossy(it))
        .collect();
    let settings = execution.test_properties.iter().chain(&execution.runner_settings);
    texts.extend(
        settings
            .map(|(name, value)| format!("{name}={value}"))
            .chain(execution.jvm_arguments.clone()),
    );
    let says = |words: &str| texts.iter().any(|text| text.contains(words));
    says("runOrder=random") && says("runOrderRandomSeed=")
        || says("ClassOrderer$Random") && says("order.random.seed")
}
