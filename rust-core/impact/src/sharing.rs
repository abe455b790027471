//! Finds the tests that pass state to each other, from the marks in their records.
//!
//! The order in which tests ran plays no part. It differs between machines and with any rename, so
//! a reader is linked to every writer, and the build then runs them in whatever order it has.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use crate::input::{Input, Kind};
use crate::marks::{Change, DEFAULTS, marks_inherited};
use crate::sharer::{Sharer, marks_of};
use crate::{defaults, ids};

/// Each of the readers may see what any of the writers leaves. Tests go by their positions.
#[derive(Debug, PartialEq)]
pub struct Exchange<'a> {
    /// The [label](crate::marks::Place::label) of what they share.
    pub place: &'a str,
    pub writers: Vec<usize>,
    pub readers: Vec<usize>,
    /// Whether the writer stands for the set-up of its class.
    pub is_by_set_up: bool,
    /// Whether the readers depend on the [values](crate::defaults) alone, and not on the writers.
    pub is_by_value: bool,
}

/// By the labels of its root and its field.
type Cell<'a> = (&'a str, &'a str);

impl<'a> Exchange<'a> {
    fn new(place: &'a str, writers: Vec<usize>, readers: Vec<usize>) -> Exchange<'a> {
        Exchange { place, writers, readers, is_by_set_up: false, is_by_value: false }
    }
}

/// A test without a record takes part in none.
pub fn exchanges<'a>(tests: &[Option<Sharer<'a>>]) -> Vec<Exchange<'a>> {
    let is_measured = |mark: &Input| mark.kind == Kind::Writes && !mark.name.is_empty();
    let mut cells: BTreeMap<Cell, Vec<(usize, Change)>> = BTreeMap::new();
    for (test, mark) in marks_of(tests, is_measured) {
        cells.entry((&mark.name, &mark.member)).or_default().push((test, Change::of(mark)));
    }
    let tied =
        (0..tests.len()).filter(|&at| tests[at].as_ref().is_some_and(|it| it.needs_neighbours));
    let mut all = neighbours(tests, &Vec::from_iter(tied));
    if !cells.is_empty() {
        let uses =
            Uses::of(tests, &cells.keys().flat_map(|&(root, field)| [root, field]).collect());
        for (cell, writes) in cells {
            let is_by_value =
                cell.0 == DEFAULTS.label() && defaults::left_by(tests, |_| true).is_some();
            all.extend(
                uses.exchanges(cell, &writes).into_iter().map(|it| Exchange { is_by_value, ..it }),
            );
        }
    }
    all
}

fn is_restored(write: &(usize, Change)) -> bool {
    write.1.contains(Change::RESTORED)
}

/// For each of some tests, all that might reach it in ways that are not watched.
pub fn neighbours<'a>(tests: &[Option<Sharer<'a>>], of: &[usize]) -> Vec<Exchange<'a>> {
    if of.is_empty() {
        return Vec::new();
    }
    let is_channel = |mark: &Input| match mark.kind {
        Kind::Shares => !marks_inherited(mark),
        kind => kind == Kind::Writes && mark.name.is_empty(),
    };
    let mut writers: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (test, mark) in marks_of(tests, is_channel) {
        let place = if mark.kind == Kind::Shares { &mark.name } else { &mark.member };
        writers.entry(place).or_default().push(test);
    }
    let mut readers: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (&test, sharer) in of.iter().filter_map(|test| Some((test, tests[*test].as_ref()?))) {
        let inputs = || {
            sharer.sets.iter().flat_map(|&set| sharer.page[set].ids()).map(|it| &sharer.page[it])
        };
        let is_own_reset = |mark: &&Input| mark.kind == Kind::Resets && Change::of(mark).is_empty();
        let reset: HashSet<&str> =
            inputs().filter(is_own_reset).map(|it| it.member.as_str()).collect();
        let used = inputs().filter(|mark| matches!(mark.kind, Kind::Reads | Kind::Shares));
        let places: BTreeSet<&str> = used.map(|mark| mark.name.as_str()).collect();
        for place in places.into_iter().filter(|it| writers.contains_key(it) && !reset.contains(it))
        {
            readers.entry(place).or_default().push(test);
        }
    }
    let exchange = |(place, readers)| Exchange::new(place, writers[place].clone(), readers);
    readers.into_iter().map(exchange).collect()
}

/// Who uses the places of the cells that some test changed.
struct Uses<'t, 'a> {
    tests: &'t [Option<Sharer<'a>>],
    reads: HashMap<&'a str, BTreeMap<usize, Change>>,
    may_write: HashMap<&'a str, Vec<(usize, Change)>>,
    /// By test, root and field: whether only the set-up of its class does.
    resets: HashMap<(usize, &'a str, &'a str), bool>,
    /// The tests that would have a field initialised without any other's help.
    initialises: HashSet<(usize, &'a str)>,
}

impl<'t, 'a> Uses<'t, 'a> {
    fn of(tests: &'t [Option<Sharer<'a>>], places: &HashSet<&str>) -> Self {
        let (reads, may_write, resets, initialises) = Default::default();
        let mut uses = Uses { tests, reads, may_write, resets, initialises };
        let is_wanted = |mark: &Input| match mark.kind {
            Kind::Reads | Kind::Resets => places.contains(mark.name.as_str()),
            Kind::Writes => mark.name.is_empty() && places.contains(mark.member.as_str()),
            _ => false,
        };
        for (test, mark) in marks_of(tests, is_wanted) {
            let change = Change::of(mark);
            match mark.kind {
                Kind::Reads => {
                    *uses.reads.entry(&mark.name).or_default().entry(test).or_default() |= change
                }
                Kind::Writes => {
                    uses.may_write.entry(&mark.member).or_default().push((test, change))
                }
                _ if change == Change::INITIALISED => {
                    _ = uses.initialises.insert((test, &mark.member))
                }
                _ => {
                    *uses.resets.entry((test, &mark.name, &mark.member)).or_insert(true) &=
                        !change.is_empty()
                }
            }
        }
        uses
    }

    /// The exchanges of one cell, whose measured changes are `writes`.
    fn exchanges(&self, cell: Cell<'a>, writes: &[(usize, Change)]) -> Vec<Exchange<'a>> {
        let is_seen_changed = writes
            .iter()
            .any(|(_, change)| !change.intersects(Change::MEMOISED | Change::INITIALISED));
        // A test that writes what is there already changes nothing, but would after another edit.
        let masked = self.may_write.get(cell.1).into_iter().flatten();
        let masked = masked.filter(|it| is_seen_changed && self.reaches(it.0, cell));
        let restoring: BTreeSet<&str> =
            writes.iter().filter(|it| is_restored(it)).map(|it| self.top_level(it.0)).collect();
        let is_confined = writes.iter().all(is_restored);
        let writes: Vec<(usize, Change)> = writes.iter().chain(masked).copied().collect();

        let mut all = Vec::from_iter(restoring.iter().map(|it| self.restorers(it, cell, &writes)));
        for exchange in Change::ANY.iter().flat_map(|change| self.of_change(change, cell, &writes))
        {
            if is_confined {
                // What each class puts back reaches no other.
                all.extend(restoring.iter().map(|class| self.within(class, &exchange)));
            } else {
                all.push(exchange);
            }
        }
        all.retain(|Exchange { writers, readers, .. }| {
            let is_alone = writers.len() == 1 && writers == readers;
            !(writers.is_empty() || readers.is_empty() || is_alone)
        });
        all
    }

    /// Those for one way in which the cell changes.
    fn of_change(
        &self,
        change: Change,
        cell: Cell<'a>,
        writes: &[(usize, Change)],
    ) -> Vec<Exchange<'a>> {
        let (root, field) = cell;
        let writing = |in_set_up: bool| -> BTreeSet<usize> {
            let is_it = |it: Change| {
                it.contains(change) && it.contains(Change::IN_CLASS_SET_UP) == in_set_up
            };
            writes.iter().filter(|(_, it)| is_it(*it)).map(|&(test, _)| test).collect()
        };
        let noticing =
            self.reads.get(field).into_iter().flatten().filter(|(_, it)| it.contains(change));
        let needs_others =
            |test| change != Change::INITIALISED || !self.initialises.contains(&(test, field));
        let (mut open, mut within_class) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for reader in
            noticing.map(|(&test, _)| test).filter(|&it| self.reaches(it, cell) && needs_others(it))
        {
            let resets = [root, field].map(|place| self.resets.get(&(reader, root, place)));
            match resets.into_iter().flatten().min() {
                None => open.push(reader),
                Some(true) => within_class.entry(self.class(reader)).or_default().push(reader),
                Some(false) => {}
            }
        }
        let (writers, mut set_ups, mut all) = (writing(false), BTreeMap::new(), Vec::new());
        for (class, readers) in within_class {
            let classmates = writers.iter().copied().filter(|&it| self.class(it) == class);
            all.push(Exchange::new(field, classmates.collect(), readers));
        }
        // Any one test of a class runs its set-up, which its classmates need no other for.
        writing(true).into_iter().for_each(|it| _ = set_ups.entry(self.class(it)).or_insert(it));
        for (class, writer) in set_ups {
            let others = open.iter().copied().filter(|&it| self.class(it) != class).collect();
            all.push(Exchange { is_by_set_up: true, ..Exchange::new(field, vec![writer], others) });
        }
        all.push(Exchange::new(field, writers.into_iter().collect(), open));
        all
    }

    fn reaches(&self, test: usize, (root, field): Cell) -> bool {
        root == field || self.reads.get(root).is_some_and(|it| it.contains_key(&test))
    }

    fn within(&self, class: &str, exchange: &Exchange<'a>) -> Exchange<'a> {
        let own = |tests: &[usize]| {
            tests.iter().copied().filter(|&it| self.top_level(it) == class).collect()
        };
        Exchange { writers: own(&exchange.writers), readers: own(&exchange.readers), ..*exchange }
    }

    /// That a class puts a cell back may take all its tests that write there. So each of them reads
    /// from all, as does one test for the set-up.
    fn restorers(&self, class: &str, cell: Cell<'a>, writes: &[(usize, Change)]) -> Exchange<'a> {
        let writing = |in_set_up: bool| {
            let own = writes.iter().filter(|it| self.top_level(it.0) == class);
            let own = own.filter(|it| it.1.contains(Change::IN_CLASS_SET_UP) == in_set_up);
            BTreeSet::from_iter(own.map(|it| it.0))
        };
        let writers = writing(false);
        let readers = writers.iter().copied().chain(writing(true).pop_first());
        let readers = BTreeSet::from_iter(readers).into_iter().collect();
        Exchange::new(cell.1, writers.into_iter().collect(), readers)
    }

    fn top_level(&self, test: usize) -> &'a str {
        ids::top_level(self.class(test))
    }

    fn class(&self, test: usize) -> &'a str {
        self.tests[test].as_ref().map_or("", |sharer| ids::class_of(sharer.id))
    }
}
