//! Turns the statements that a JVM ran into the places that they read and change.
//!
//! Every user of a database reads the place of its name, so a change there reaches all. A change
//! of one table is also one of "some table", which only those read who may read any.

use foldhash::HashMap;
use tsr_impact::trace::{Rows, Slot};

use super::events::Event;
use super::sql::{Schema, Tables};

pub struct Databases<'a>(HashMap<&'a str, Schema<'a>>);

impl<'a> Databases<'a> {
    pub fn of(slots: impl Iterator<Item = &'a Event>) -> Databases<'a> {
        let mut statements: HashMap<&str, (Vec<&str>, bool)> = HashMap::default();
        for slot in slots.filter(|it| is_statement(it)) {
            let (all, has_unknown_update) = statements.entry(&slot.name).or_default();
            all.push(&slot.member);
            *has_unknown_update |= slot.member.is_empty() && slot.kind == "update";
        }
        let schema = |(name, (all, unknown)): (_, (Vec<_>, _))| (name, Schema::of(&all, unknown));
        Databases(statements.into_iter().map(schema).collect())
    }

    /// None unless the slot is a statement.
    pub fn slot(&self, slot: &'a Event) -> Option<Slot> {
        let database = slot.name.as_str();
        let schema = self.0.get(database).filter(|_| is_statement(slot))?;
        let touch = schema.touch(&slot.member, slot.kind == "update");
        let table = |name| format!("the table {name} of {database}");
        let some_table = || format!("some table of {database}");
        let is_of_start = slot.reader == "starting";
        // What may change any rows may as well read them, though a start only sets options so.
        let may_call = touch.changes == Tables::All && !touch.outlasts_rollback;
        let mut reads: Vec<String> = match touch.reads {
            Tables::Some(tables) if !may_call || is_of_start => {
                tables.into_iter().map(table).collect()
            }
            _ => vec![some_table()],
        };
        // What a context does as it starts counts for all its users already.
        let lasts = !is_of_start && (slot.reader == "committed" || touch.outlasts_rollback);
        let mut changes = match touch.changes {
            Tables::All if lasts => vec![database.into()],
            Tables::Some(tables) if lasts && !tables.is_empty() => {
                tables.into_iter().map(table).chain([some_table()]).collect()
            }
            _ => Vec::new(),
        };
        let keys = match touch.draws {
            _ if is_of_start => Vec::new(),
            Tables::All => vec![format!("the generated keys of {database}")],
            Tables::Some(drawn) => {
                drawn.iter().map(|it| format!("the generated keys of {it} in {database}")).collect()
            }
        };
        reads.extend_from_slice(&keys);
        changes.extend(keys);
        let empties = touch.empties.into_iter().map(table).collect();
        let renews = touch.renews.into_iter().map(table).collect();
        // Each context that makes up a name has a database of its own.
        let is_seed = is_of_start && !database.contains('*');
        let seeds = touch.fills.into_iter().filter(|_| is_seed).map(table).collect();
        let database = database.into();
        let rows = Rows { database, reads, changes, empties, renews, seeds, is_of_start };
        Some(Slot::Rows(rows.into()))
    }
}

fn is_statement(slot: &Event) -> bool {
    slot.kind == "query" || slot.kind == "update"
}
