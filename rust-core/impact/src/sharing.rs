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

/// A test without a record takes part in none.
pub fn exchanges<'a>(tests: &[Option<Sharer<'a>>]) -> Vec<Exchange<'a>> {
    let is_measured = |mark: &Input| mark.kind == Kind::Writes && !mark.name.is_empty();
    let mut cells: BTreeMap<(&str, &str), Vec<(usize, Change)>> = BTreeMap::new();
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
    let exchange = |(place, readers)| Exchange {
        place,
        writers: writers[place].clone(),
        readers,
        is_by_set_up: false,
        is_by_value: false,
    };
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
    fn exchanges(
        &self,
        (root, field): (&'a str, &'a str),
        writes: &[(usize, Change)],
    ) -> Vec<Exchange<'a>> {
        let reaches = |test: usize| {
            root == field || self.reads.get(root).is_some_and(|it| it.contains_key(&test))
        };
        let is_seen_changed = writes
            .iter()
            .any(|(_, change)| !change.intersects(Change::MEMOISED | Change::INITIALISED));
        // A test that writes what is there already changes nothing, but would after another edit.
        let masked = self
            .may_write
            .get(field)
            .into_iter()
            .flatten()
            .filter(|it| is_seen_changed && reaches(it.0));
        let restoring: BTreeSet<&str> =
            writes.iter().filter(|it| is_restored(it)).map(|it| self.top_level(it.0)).collect();
        let is_confined = writes.iter().all(is_restored);
        let writes: Vec<(usize, Change)> = writes.iter().chain(masked).copied().collect();
        let mut all = Vec::new();
        let mut add = |writers: Vec<usize>, readers: Vec<usize>, is_by_set_up| {
            let is_alone = writers.len() == 1 && writers == readers;
            if !(writers.is_empty() || readers.is_empty() || is_alone) {
                all.push(Exchange {
                    place: field,
                    writers,
                    readers,
                    is_by_set_up,
                    is_by_value: false,
                });
            }
        };
        for &class in &restoring {
            let (writers, readers) = self.restorers(class, &writes);
            add(writers, readers, false);
        }
        // What each class puts back reaches no other.
        let mut add = |writers: Vec<usize>, readers: Vec<usize>, is_by_set_up| {
            if !is_confined {
                return add(writers, readers, is_by_set_up);
            }
            for &class in &restoring {
                let own = |tests: &[usize]| {
                    tests.iter().copied().filter(|&it| self.top_level(it) == class).collect()
                };
                add(own(&writers), own(&readers), is_by_set_up);
            }
        };
        for change in Change::ANY.iter() {
            let writing = |in_set_up: bool| -> BTreeSet<usize> {
                let is_it = |it: Change| {
                    it.contains(change) && it.contains(Change::IN_CLASS_SET_UP) == in_set_up
                };
                writes.iter().filter(|(_, it)| is_it(*it)).map(|&(test, _)| test).collect()
            };
            let noticing =
                self.reads.get(field).into_iter().flatten().filter(|(_, it)| it.contains(change));
            let (mut open, mut within_class) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
            let needs_others =
                |test| change != Change::INITIALISED || !self.initialises.contains(&(test, field));
            for reader in
                noticing.map(|(&test, _)| test).filter(|&test| reaches(test) && needs_others(test))
            {
                let resets = [root, field].map(|place| self.resets.get(&(reader, root, place)));
                match resets.into_iter().flatten().min() {
                    None => open.push(reader),
                    Some(true) => within_class.entry(self.class(reader)).or_default().push(reader),
                    Some(false) => {}
                }
            }
            let (writers, mut set_ups) = (writing(false), BTreeMap::new());
            for (class, readers) in within_class {
                add(
                    writers.iter().copied().filter(|&it| self.class(it) == class).collect(),
                    readers,
                    false,
                );
            }
            // Any one test of a class runs its set-up, which its classmates need no other for.
            writing(true)
                .into_iter()
                .for_each(|test| _ = set_ups.entry(self.class(test)).or_insert(test));
            for (class, writer) in set_ups {
                add(
                    vec![writer],
                    open.iter().copied().filter(|&it| self.class(it) != class).collect(),
                    true,
                );
            }
            add(writers.into_iter().collect(), open, false);
        }
        all
    }

    /// That a class puts a cell back may take all its tests that write there. So each of them reads
    /// from all, as does one test for the set-up.
    fn restorers(&self, class: &str, writes: &[(usize, Change)]) -> (Vec<usize>, Vec<usize>) {
        let writing = |in_set_up: bool| {
            let own = writes.iter().filter(|it| self.top_level(it.0) == class);
            let own = own.filter(|it| it.1.contains(Change::IN_CLASS_SET_UP) == in_set_up);
            BTreeSet::from_iter(own.map(|it| it.0))
        };
        let (writers, mut readers) = (Vec::from_iter(writing(false)), writing(false));
        readers.extend(writing(true).first());
        (writers, readers.into_iter().collect())
    }

    fn top_level(&self, test: usize) -> &'a str {
        ids::top_level(self.class(test))
    }

    fn class(&self, test: usize) -> &'a str {
        self.tests[test].as_ref().map_or("", |sharer| ids::class_of(sharer.id))
    }
}
