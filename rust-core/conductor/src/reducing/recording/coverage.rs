//! Credits probes to tests.
//!
//! Work that runs once is recorded for whichever test came first, but any of its users would have
//! caused it. So a class's set-up counts for all its tests, and a static initialiser for every test
//! that runs its class.
//!
//! | Work | Credited to |
//! |---|---|
//! | a test, its `@BeforeEach` and `@AfterEach` methods, and its rules | that test |
//! | creating its instance, its argument or data provider, and TestNG's `@BeforeMethod` and `@AfterMethod` | that test, as set-up |
//! | `@BeforeAll`, `@AfterAll` and their like | every test of the class |
//! | starting a cached Spring context | every test of each class that uses it |
//! | a suite's own set-up | the first class in the suite |
//! | discovery, JUnit 4's `@Parameters` methods, `@BeforeSuite` in TestNG | no test |

use std::collections::{BTreeSet, HashMap};

use tsr_reduce::Row;
use tsr_suite::suite::CoveredClass;

use super::observed::{Observed, ObservedTest};

pub struct Coverage<'a> {
    observed: &'a Observed,
    /// For each observed class that holds requirements, the first one's number.
    places: Vec<Option<(u32, &'a CoveredClass)>>,
    /// For each observed class, the probes that its static initialiser hit.
    initialiser: Vec<BTreeSet<u32>>,
    /// The observed classes that should hold requirements, but ran with other bytes than were built.
    rewritten: BTreeSet<u32>,
}

fn in_initialiser(class: &CoveredClass, probe: u32) -> bool {
    let method =
        class.probes.get(probe as usize).and_then(|probe| class.methods.get(probe.method as usize));
    method.is_some_and(|method| method.starts_with("<clinit>"))
}

impl<'a> Coverage<'a> {
    pub fn new(observed: &'a Observed, classes: &'a [CoveredClass]) -> Coverage<'a> {
        let mut next = 0;
        let mut by_id = HashMap::new();
        for class in classes {
            by_id.insert(class.id.as_str(), (next, class));
            next += class.probes.len() as u32;
        }
        let places: Vec<_> =
            observed.classes.iter().map(|class| by_id.get(class.id.as_str()).copied()).collect();
        let mut initialiser = vec![BTreeSet::new(); places.len()];
        for (class, probe) in observed.all_hits() {
            if places[class as usize].is_some_and(|(_, covered)| in_initialiser(covered, probe)) {
                initialiser[class as usize].insert(probe);
            }
        }
        let built: BTreeSet<&String> = classes.iter().map(|class| &class.name).collect();
        let rewritten = (0..).zip(observed.classes.iter().zip(&places));
        let rewritten =
            rewritten.filter(|(_, (class, place))| place.is_none() && built.contains(&class.name));
        Coverage { observed, rewritten: rewritten.map(|(at, _)| at).collect(), places, initialiser }
    }

    /// A rewritten class that the test ran.
    pub fn rewritten(&self, id: &str, test: &ObservedTest) -> Option<&'a str> {
        let in_setups = self.observed.setups_of(id).flat_map(|setup| setup.hits.iter());
        let mut hits = in_setups.chain(test.preparation.iter()).chain(test.hits.iter());
        let (class, _) = hits.find(|(class, _)| self.rewritten.contains(class))?;
        Some(&self.observed.classes[class as usize].name)
    }

    pub fn of_test(&self, id: &str, test: &ObservedTest) -> Row {
        let in_setups = || self.observed.setups_of(id).flat_map(|setup| setup.hits.iter());
        let hits = || in_setups().chain(test.preparation.iter()).chain(test.hits.iter());
        let classes: BTreeSet<u32> = hits().map(|(class, _)| class).collect();
        let initialisers = classes.into_iter().flat_map(|class| {
            self.initialiser[class as usize].iter().map(move |&probe| (class, probe))
        });
        hits().chain(initialisers).filter_map(|hit| self.requirement(hit)).collect()
    }

    /// Static initialisers don't count, or the answer would depend on the order of the tests.
    pub fn has_own_probes(&self, test: &ObservedTest) -> bool {
        test.hits.iter().any(|hit| {
            self.requirement(hit).is_some() && !self.initialiser[hit.0 as usize].contains(&hit.1)
        })
    }

    pub fn unowned(&self) -> Row {
        self.observed.outside.iter().filter_map(|hit| self.requirement(hit)).collect()
    }

    fn requirement(&self, (class, probe): (u32, u32)) -> Option<u32> {
        let (first, covered) = self.places[class as usize]?;
        ((probe as usize) < covered.probes.len()).then_some(first + probe)
    }
}
