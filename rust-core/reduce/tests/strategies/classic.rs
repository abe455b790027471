use proptest::prelude::*;
use tsr_reduce::Suite;

use crate::naive::{self, Set, best, dropped, open, price, reaches, row, with};
use crate::suites::{priced, seeded, select};

/// What an oracle is asked.
struct Task<'a> {
    suite: &'a Suite,
    cost: &'a str,
    percent: usize,
    kept: Vec<bool>,
}

impl Task<'_> {
    fn is_done(&self) -> bool {
        reaches(self.suite, &self.kept, self.percent)
    }

    fn adds(&self, test: usize) -> Set {
        &row(self.suite, test) & &open(self.suite, &self.kept)
    }

    fn price(&self, test: usize) -> f64 {
        price(self.suite, &self.kept, test, self.cost)
    }

    fn ratio(&self, test: usize) -> f64 {
        self.adds(test).len() as f64 / self.price(test)
    }

    fn useful(&self) -> Vec<usize> {
        let tests = dropped(self.suite, &self.kept).into_iter();
        tests.filter(|&test| !self.adds(test).is_empty()).collect()
    }

    fn take(&mut self, test: usize) {
        if !self.is_done() && !self.adds(test).is_empty() {
            self.kept = with(self.suite, &self.kept, test);
        }
    }

    fn take_greedily(&mut self, mut tests: Vec<usize>) {
        while let Some(test) = best(tests.clone(), |&test| self.ratio(test)) {
            self.take(test);
            tests.retain(|&other| other != test);
        }
    }

    fn holders(&self, tests: &[usize], requirement: u32) -> Vec<usize> {
        let has = |&test: &usize| self.suite.tests[test].covers.contains(requirement);
        tests.iter().copied().filter(has).collect()
    }
}

fn greedy(task: &mut Task) {
    task.take_greedily(task.useful());
}

fn hgs(task: &mut Task) {
    let all: Vec<usize> = (0..task.kept.len()).collect();
    while !task.is_done() {
        let size = |requirement| task.holders(&all, requirement).len();
        let mut tied = task.useful();
        for wanted in 1..=all.len() {
            let score = |&test: &usize| {
                let count = task.adds(test).into_iter().filter(|&r| size(r) == wanted).count();
                count as f64 / task.price(test)
            };
            let highest = tied.iter().map(score).fold(0.0, f64::max);
            tied.retain(|test| score(test) == highest);
        }
        task.take(tied[0]);
    }
}

fn two_optimal(task: &mut Task) {
    while !task.is_done() {
        let mut tests = task.useful();
        tests.sort_by(|&a, &b| task.ratio(b).total_cmp(&task.ratio(a)));
        let mut pairs = Vec::new();
        for (place, &first) in tests.iter().enumerate() {
            pairs.extend(tests[place + 1..].iter().map(|&second| [first, second]));
        }
        let joint = |&[a, b]: &[usize; 2]| {
            (&task.adds(a) | &task.adds(b)).len() as f64 / (task.price(a) + task.price(b))
        };
        best(pairs, joint).unwrap_or([tests[0]; 2]).into_iter().for_each(|test| task.take(test));
    }
}

/// For suites without set-ups.
fn delayed_greedy(task: &mut Task) {
    let (mut tests, mut wanted) = (task.useful(), naive::coverable(task.suite));
    while !task.is_done() {
        wanted = &wanted & &open(task.suite, &task.kept);
        let left = |test| &row(task.suite, test) & &wanted;
        tests.retain(|&test| !left(test).is_empty());
        let holders = |requirement| task.holders(&tests, requirement);
        let is_essential = |&test: &usize| left(test).into_iter().any(|r| holders(r).len() == 1);
        let essential: Vec<usize> = tests.iter().copied().filter(is_essential).collect();
        if !essential.is_empty() {
            task.take_greedily(essential);
            continue;
        }

        let place = |test| tests.iter().position(|&other| other == test);
        let replaces = |a, b| left(b).is_subset(&left(a)) && task.price(a) <= task.price(b);
        let subsumes = |a, b| replaces(a, b) && (!replaces(b, a) || place(a) < place(b));
        let within = |a, b| holders(a).iter().all(|test| holders(b).contains(test));
        let implies = |a, b| within(a, b) && (!within(b, a) || a < b);
        let fewer_tests: Vec<usize> =
            tests.iter().copied().filter(|&b| !tests.iter().any(|&a| subsumes(a, b))).collect();
        let fewer_wanted: Set =
            wanted.iter().copied().filter(|&b| !wanted.iter().any(|&a| implies(a, b))).collect();
        if (&fewer_tests, &fewer_wanted) == (&tests, &wanted) {
            let ratio = |&test: &usize| left(test).len() as f64 / task.price(test);
            task.take(best(tests.clone(), ratio).unwrap());
        }
        (tests, wanted) = (fewer_tests, fewer_wanted);
    }
}

fn agrees(suite: &Suite, name: &str, oracle: fn(&mut Task)) -> Result<(), TestCaseError> {
    for (cost, percent) in [("count", 100), ("time", 100), ("count", 75), ("time", 75)] {
        let mut task = Task { suite, cost, percent, kept: naive::pinned(suite) };
        oracle(&mut task);
        let strategy = format!("{name}:cost={cost}:coverage={percent}");
        prop_assert_eq!(select(suite, &strategy).kept, task.kept, "{}", strategy);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn greedy_picks_what_a_full_rescan_picks(suite in priced(14)) {
        agrees(&suite, "greedy", greedy)?;
    }

    #[test]
    fn hgs_picks_by_the_rarest_requirements_first(suite in priced(10)) {
        agrees(&suite, "hgs", hgs)?;
    }

    #[test]
    fn two_optimal_picks_the_best_of_all_pairs(suite in priced(10)) {
        agrees(&suite, "two-optimal", two_optimal)?;
    }

    #[test]
    fn delayed_greedy_picks_what_comparing_all_rows_and_columns_picks(mut suite in priced(24)) {
        suite.setup_millis.fill(0.0);
        agrees(&suite, "delayed-greedy", delayed_greedy)?;
    }
}
