//! Objects that a test uses though it made none of their class: an earlier test left them somewhere,
//! such as in a library's cache. What they hold may stem from anything that their maker ran.

use foldhash::{HashMap, HashSet};
use roaring::RoaringBitmap;

use crate::input::Kind;
use crate::ledger::Draft;
use crate::program::Program;
use crate::trace::{Slot, Trace};

/// What is made once is made early, and all makers of a common class would be most of the tests.
const MAKERS: usize = 4;
const STATIC: u16 = 0x8;

pub struct Loans<'a> {
    /// For the slot of an instance method, its class.
    used: HashMap<u32, &'a str>,
    origins: HashMap<&'a str, Origin>,
}

#[derive(Default)]
struct Origin {
    /// As inputs.
    constructors: RoaringBitmap,
    /// The sets of the first scopes that ran one.
    makers: Vec<u32>,
}

impl<'a> Loans<'a> {
    /// `scopes` are the slots and the set of each class run and test, the earliest first.
    pub fn of<'s>(
        trace: &'a Trace,
        program: &Program,
        scopes: impl Iterator<Item = (&'s [u32], u32)>,
        draft: &mut Draft,
    ) -> Loans<'a> {
        let mut loans = Loans { used: HashMap::default(), origins: HashMap::default() };
        let mut made: HashMap<u32, &str> = HashMap::default();
        for (slot, used) in (0..).zip(&trace.slots) {
            let Slot::Method { class, member } = used else { continue };
            let both = program.class(class).zip(program.classes.links(class));
            let mut methods =
                both.iter().flat_map(|(it, links)| it.methods.iter().zip(&links.methods));
            let Some((method, links)) = methods.find(|(_, it)| it.member == *member) else {
                continue;
            };
            if member.starts_with("<init>") {
                let input = draft.input(program.input(Kind::Method, class, &links.stable));
                loans.origins.entry(class).or_default().constructors.insert(input);
                made.insert(slot, class);
            } else if method.access & STATIC == 0 {
                loans.used.insert(slot, class);
            }
        }
        for (slots, set) in scopes {
            for class in slots.iter().filter_map(|slot| made.get(slot)) {
                let makers = &mut loans.origins.entry(class).or_default().makers;
                makers.extend((makers.len() < MAKERS && !makers.contains(&set)).then_some(set));
            }
        }
        loans
    }

    /// The further sets of a test that hit `slots`, and has `sets` so far.
    pub fn lenders<'s>(
        &self,
        slots: impl Iterator<Item = &'s u32>,
        sets: &[u32],
        draft: &Draft,
    ) -> Vec<u32> {
        let classes: HashSet<_> = slots.filter_map(|slot| self.used.get(slot)).collect();
        let is_borrowed = |origin: &&Origin| {
            sets.iter().all(|&set| draft.page.sets[set as usize].is_disjoint(&origin.constructors))
        };
        let origins = classes.into_iter().filter_map(|class| self.origins.get(class));
        origins.filter(is_borrowed).flat_map(|origin| &origin.makers).copied().collect()
    }
}
