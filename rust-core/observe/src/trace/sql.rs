//! Tells from the words of SQL which tables a statement reads and changes.
//!
//! No dialect is parsed. A table is known from the statement that created it, and any word that
//! spells one counts. Whatever may reach further than that touches all tables.

use std::collections::{BTreeMap, BTreeSet};

/// A statement that begins with one of these changes more than rows, or commits by itself.
const DEFINING: [&str; 6] = ["create", "alter", "drop", "rename", "commit", "runscript"];
/// What may be created without letting a statement reach tables that it doesn't name.
const PLAIN: [&str; 10] =
    ["table", "sequence", "view", "index", "schema", "type", "domain", "extension", "user", "role"];
const NOT_PLAIN: [&str; 12] = [
    "trigger",
    "function",
    "procedure",
    "alias",
    "synonym",
    "rule",
    "policy",
    "inherits",
    "partition",
    "linked",
    "virtual",
    "rename",
];
const CHANGING: [&str; 7] =
    ["insert", "update", "delete", "merge", "nextval", "setval", "truncate"];
/// A column with one of these gets its values from the database.
const GENERATING: [&str; 8] = [
    "identity",
    "generated",
    "auto_increment",
    "autoincrement",
    "serial",
    "bigserial",
    "smallserial",
    "nextval",
];
/// Functions that drivers and pools call of their own accord.
const ONLY_ASKING: [&str; 15] = [
    "identity",
    "user",
    "database",
    "database_version",
    "database_isolation_level",
    "is_readonly_database",
    "readonly",
    "isautocommit",
    "last_insert_rowid",
    "scope_identity",
    "lastval",
    "now",
    "version",
    "current_schema",
    "current_database",
];
/// A statement that begins otherwise and names no table may read any, as an export does.
const NAMING: [&str; 7] = ["select", "with", "values", "table", "show", "call", "pragma"];
/// The name of something that can be called follows one of these.
const ROUTINES: [&str; 3] = ["function", "procedure", "alias"];
/// A table's name follows one of these.
const INTRODUCING: [&str; 5] = ["from", "join", "into", "update", "table"];
/// Tables and schemas that only describe the database, as do those that begin with `pg_`.
const CATALOGUES: [&str; 5] = ["information_schema", "sqlite_master", "sys", "sysibm", "dual"];

#[derive(Clone, Debug, PartialEq)]
pub enum Tables<'a> {
    All,
    /// A sequence counts as a table.
    Some(BTreeSet<&'a str>),
}

#[derive(Debug, PartialEq)]
pub struct Touch<'a> {
    pub reads: Tables<'a>,
    pub changes: Tables<'a>,
    /// Whether a change lasts even if its transaction is rolled back.
    pub outlasts_rollback: bool,
    /// The tables that it drops or truncates.
    pub empties: BTreeSet<&'a str>,
    /// Those that it creates, or deletes all rows of.
    pub renews: BTreeSet<&'a str>,
    /// Those that it inserts into.
    pub fills: BTreeSet<&'a str>,
    /// The tables and sequences of which it uses up keys. No rollback gives those back.
    pub draws: Tables<'a>,
}

type Links<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// What was created in one database.
#[derive(Default)]
pub struct Schema<'a> {
    tables: BTreeSet<&'a str>,
    sequences: BTreeSet<&'a str>,
    views: BTreeSet<&'a str>,
    routines: BTreeSet<&'a str>,
    /// The tables with a column that the database fills in.
    generating: BTreeSet<&'a str>,
    /// For each table, those that its constraints and defaults tie it to, either way.
    neighbours: Links<'a>,
    /// For each table, those whose rows may change along with its own.
    followers: Links<'a>,
    /// Whether it has a trigger, a function or the like, or an unknown statement may have made one.
    has_code: bool,
}

/// The words of one statement.
struct Statement<'a>(Vec<&'a str>);

fn statements(sql: &str) -> impl Iterator<Item = Statement<'_>> {
    sql.split(';')
        .map(|it| Statement(it.split_whitespace().collect()))
        .filter(|it| !it.0.is_empty())
}

impl<'a> Statement<'a> {
    fn has_any(&self, words: &[&str]) -> bool {
        self.0.iter().any(|word| words.contains(word))
    }

    fn has_pair(&self, first: &str, seconds: &[&str]) -> bool {
        self.0.windows(2).any(|it| it[0] == first && seconds.contains(&it[1]))
    }

    /// The name that begins at a position, without its schema.
    fn name_at(&self, at: usize) -> Option<&'a str> {
        self.0.get(self.end_of_name(at)).copied()
    }

    fn end_of_name(&self, mut at: usize) -> usize {
        while self.0.get(at).is_some_and(|it| ["if", "not", "exists", "only"].contains(it)) {
            at += 1;
        }
        while self.0.get(at + 1) == Some(&".") {
            at += 2;
        }
        at
    }

    /// The kind and the name of what it creates or alters, if that is plain.
    fn subject(&self) -> Option<(&'a str, &'a str)> {
        let at = self.0.iter().take(5).position(|word| PLAIN.contains(word))?;
        Some((self.0[at], self.name_at(at + 1)?)).filter(|_| !self.has_any(&NOT_PLAIN))
    }

    /// Whether a query stores something, or only calls a function, which may do anything.
    fn may_change(&self) -> bool {
        let is_lock = |at: usize| at > 0 && ["for", "key"].contains(&self.0[at - 1]);
        let calls = self.0.windows(2).any(|it| it[1] == "(" && !ONLY_ASKING.contains(&it[0]));
        let mut words = self.0.iter().enumerate();
        words.any(|(at, word)| CHANGING.contains(word) && !is_lock(at))
            || self.has_pair("next", &["value"])
            || ["select", "call"].contains(&self.0[0]) && calls && !self.has_any(&["from"])
            || ["execute", "exec"].contains(&self.0[0])
            || (1..self.0.len()).any(|at| {
                let is_called = self.0.get(self.end_of_name(at) + 1) == Some(&"(");
                self.0[at - 1] == "from" && self.0[at] != "(" && is_called
            })
    }

    /// The names in the places of tables, but for the catalogue's.
    fn introduced(&self, by: &[&str]) -> impl Iterator<Item = &'a str> {
        let is_introduced = move |&at: &usize| {
            let name = self.0[at];
            by.contains(&self.0[at - 1])
                && !(at > 1 && ["for", "key", "do"].contains(&self.0[at - 2]))
                && name != "("
                && !(CATALOGUES.contains(&name) || name.starts_with("pg_"))
        };
        (1..self.0.len()).filter(is_introduced).filter_map(|at| self.name_at(at))
    }
}

impl<'a> Schema<'a> {
    pub fn of(all: &[&'a str], has_unknown_update: bool) -> Schema<'a> {
        let mut schema = Schema { has_code: has_unknown_update, ..Schema::default() };
        let each = || all.iter().flat_map(|sql| statements(sql));
        for statement in each() {
            match (statement.0[0], statement.subject()) {
                ("create", Some(("table", name))) => _ = schema.tables.insert(name),
                ("create", Some(("sequence", name))) => _ = schema.sequences.insert(name),
                ("create", Some(("view", name))) => _ = schema.views.insert(name),
                ("create" | "runscript" | "do" | "rename", None) => {
                    let routine = statement.0.iter().position(|word| ROUTINES.contains(word));
                    schema.routines.extend(routine.and_then(|at| statement.name_at(at + 1)));
                    schema.has_code = true;
                }
                ("alter", _) => schema.has_code |= statement.has_any(&NOT_PLAIN),
                _ => {}
            }
        }
        for statement in each().filter(|it| ["create", "alter"].contains(&it.0[0])) {
            let Some(("table", table)) = statement.subject() else { continue };
            schema.generating.extend(statement.has_any(&GENERATING).then_some(table));
            let cascades = statement.has_pair("on", &["delete", "update"]);
            for other in schema.named_in(&statement) {
                schema.neighbours.entry(table).or_default().insert(other);
                schema.neighbours.entry(other).or_default().insert(table);
                schema.followers.entry(other).or_default().extend(cascades.then_some(table));
            }
        }
        schema
    }

    /// `sql` is empty if it is unknown. `updates` says that the driver took it for an update.
    pub fn touch(&self, sql: &'a str, updates: bool) -> Touch<'a> {
        let none = || Tables::Some(BTreeSet::new());
        let (reads, changes) = match sql.is_empty() {
            true => (Tables::All, if updates { Tables::All } else { none() }),
            false => (none(), none()),
        };
        let (empties, renews, fills) = Default::default();
        let draws = changes.clone();
        let mut touch =
            Touch { reads, changes, outlasts_rollback: false, empties, renews, fills, draws };
        statements(sql).for_each(|statement| self.add(&statement, updates, &mut touch));
        touch
    }

    fn add(&self, statement: &Statement<'a>, updates: bool, touch: &mut Touch<'a>) {
        let (verb, named) = (statement.0[0], self.named_in(statement));
        let defines = DEFINING.contains(&verb);
        let introducing = if defines { &INTRODUCING[..2] } else { &INTRODUCING };
        let changes = updates
            || statement.may_change()
            || statement.0.iter().any(|word| self.routines.contains(word));
        let reaches_further = self.has_code
            || !defines && !changes && named.is_empty() && !NAMING.contains(&verb)
            || statement.0.iter().any(|word| self.views.contains(word)) && !defines
            || statement.introduced(introducing).any(|name| !named.contains(name));
        let unless_further =
            |tables| if reaches_further { Tables::All } else { Tables::Some(tables) };
        if verb == "truncate" || verb == "drop" && matches!(statement.subject(), Some(("table", _)))
        {
            touch.empties.extend(&named);
        }
        match (verb, statement.subject()) {
            ("create", Some(("table", table))) if !statement.has_any(&["exists"]) => {
                touch.renews.insert(table);
            }
            ("delete", _) if !statement.has_any(&["where"]) => touch.renews.extend(&named),
            ("insert", _) => touch.fills.extend(statement.introduced(&["into"])),
            _ => {}
        }
        touch.outlasts_rollback |= defines || verb == "truncate";
        if defines || named.is_empty() && changes {
            touch.changes = Tables::All;
        } else if changes {
            let changed = self.changed_with(&named, statement);
            // Constraints look at both ends.
            touch.reads.add(unless_further(with(&changed, &self.neighbours)));
            touch.changes.add(unless_further(changed));
        }
        if changes && !defines {
            touch.draws.add(self.drawn_by(statement, &named));
        }
        let ignores_rows = verb == "drop"
            || matches!(statement.subject(), Some(("table", _)) if verb == "create" && !statement.has_any(&["select"]) && !statement.has_pair("as", &["table"]));
        touch.reads.add(unless_further(if ignores_rows { BTreeSet::new() } else { named }));
    }

    fn drawn_by(&self, statement: &Statement<'a>, named: &BTreeSet<&'a str>) -> Tables<'a> {
        if self.has_code {
            return Tables::All;
        }
        let has_keys = |table: &&str| {
            self.generating.contains(table)
                || !self.tables.contains(table)
                || !self.sequences.is_empty()
        };
        let filled = BTreeSet::from_iter(statement.introduced(&["into"]).filter(has_keys));
        let near = &with(&filled, &self.neighbours) | named;
        let is_drawn = |sequence: &&str| {
            near.contains(sequence) || filled.iter().any(|table| self.may_stock(sequence, table))
        };
        Tables::Some(
            self.sequences.iter().copied().filter(is_drawn).chain(filled.clone()).collect(),
        )
    }

    /// A mapper keeps a stock of a sequence's numbers, so it is chance which test asks for more. A
    /// sequence that no table names, and that is named after none, may serve any.
    fn may_stock(&self, sequence: &str, table: &str) -> bool {
        let is_free = || {
            !self.neighbours.contains_key(sequence)
                && !self.tables.iter().any(|other| sequence.starts_with(other))
        };
        !self.generating.contains(table) && (sequence.starts_with(table) || is_free())
    }

    fn named_in(&self, statement: &Statement<'a>) -> BTreeSet<&'a str> {
        let is_known = |word: &&str| self.tables.contains(word) || self.sequences.contains(word);
        statement.0.iter().copied().filter(is_known).collect()
    }

    fn changed_with(&self, named: &BTreeSet<&'a str>, statement: &Statement) -> BTreeSet<&'a str> {
        let only_adds =
            statement.0[0] == "insert" && !statement.has_any(&["update", "delete", "replace"]);
        let links = if statement.0[0] == "truncate" { &self.neighbours } else { &self.followers };
        let mut changed = named.clone();
        while let Some(more) = Some(with(&changed, links)).filter(|it| !only_adds && *it != changed)
        {
            changed = more;
        }
        // A column's default may draw from a sequence.
        let drawn = with(named, &self.neighbours);
        changed.extend(drawn.intersection(&self.sequences));
        changed
    }
}

fn with<'a>(tables: &BTreeSet<&'a str>, links: &Links<'a>) -> BTreeSet<&'a str> {
    let linked = tables.iter().filter_map(|table| links.get(table)).flatten();
    linked.chain(tables).copied().collect()
}

impl<'a> Tables<'a> {
    fn add(&mut self, more: Tables<'a>) {
        match (&mut *self, more) {
            (Tables::Some(some), Tables::Some(more)) => some.extend(more),
            _ => *self = Tables::All,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHOP: [&str; 7] = [
        "create sequence numbers",
        "create table if not exists public . users ( name varchar (",
        "create table roles ( name varchar ( references users on delete cascade",
        "create cached table orders ( id int default nextval ( numbers",
        "create table lines ( id int ; create index by_id on lines ( id",
        "alter table lines add foreign key ( id references orders",
        "create view admins as select from roles",
    ];

    fn shown(tables: Tables) -> String {
        match tables {
            Tables::All => "all".into(),
            Tables::Some(some) => Vec::from_iter(some).join(" "),
        }
    }

    #[test]
    fn a_statement_touches_what_it_names_and_what_constraints_tie_to_that() {
        let schema = Schema::of(&SHOP, false);
        for (sql, updates, reads, changes) in [
            ("select from users u join public . orders o", false, "orders users", ""),
            ("select from lines for update nowait", false, "lines", ""),
            ("select from ( select from lines", false, "lines", ""),
            ("select from information_schema . tables", false, "", ""),
            ("insert into users values (", true, "roles users", "users"),
            ("delete from users", true, "roles users", "roles users"),
            ("delete from orders", true, "lines numbers orders", "numbers orders"),
            ("truncate table lines cascade", true, "lines numbers orders", "lines numbers orders"),
            ("select nextval ( numbers", false, "numbers orders", "numbers"),
            ("select id from final table ( insert into lines values (", false, "all", "all"),
            ("select from lines admins", false, "all", ""),
            ("select from strangers", false, "all", ""),
            ("insert into strangers values (", true, "all", "all"),
            ("select tidy (", false, "", "all"),
            ("select from app . place_order (", false, "all", "all"),
            ("call csvwrite (", false, "", "all"),
            ("call next value for numbers", false, "numbers orders", "numbers"),
            ("execute plan", false, "", "all"),
            ("script", false, "all", ""),
            ("create table orders as table lines", true, "lines orders", "all"),
            ("select last_insert_rowid (", false, "", ""),
            ("call database_version (", false, "", ""),
            ("select from users ; drop table lines", false, "users", "all"),
            ("create table lines ( id int", true, "", "all"),
            ("create table orders as select from lines", true, "lines orders", "all"),
            ("", true, "all", "all"),
        ] {
            let touch = schema.touch(sql, updates);
            assert_eq!((&*shown(touch.reads), &*shown(touch.changes)), (reads, changes), "{sql}");
        }
    }

    #[test]
    fn only_a_new_table_or_one_without_its_rows_is_renewed() {
        let sql = "create table users ( ; create table if not exists roles ( ; delete from lines ; \
                   delete from orders where id ; insert into roles select from users";
        let touch = Schema::of(&SHOP, false).touch(sql, true);
        assert_eq!(Vec::from_iter(touch.renews), ["lines", "users"]);
        assert_eq!(Vec::from_iter(touch.fills), ["roles"]);
    }

    #[test]
    fn keys_are_used_up_where_the_database_or_a_sequence_may_give_them() {
        let drawn = |schema: &[&str], sql| shown(Schema::of(schema, false).touch(sql, true).draws);
        let plain = ["create table notes ( id int identity", "create table tags ( name text"];
        assert_eq!(drawn(&plain, "insert into notes select from tags"), "notes");
        assert_eq!(drawn(&plain, "merge into strangers values ("), "strangers");
        assert_eq!(drawn(&plain, "insert into tags select from notes ; delete from notes"), "");
        assert_eq!(drawn(&SHOP, "insert into orders values ("), "numbers orders");
        assert_eq!(drawn(&SHOP, "insert into users values ("), "users");
        assert_eq!(drawn(&SHOP, "call next value for numbers"), "numbers");
        let mapped = [&plain[..], &["create sequence ids", "create sequence tags_seq"]].concat();
        assert_eq!(drawn(&mapped, "insert into tags values ("), "ids tags tags_seq");
        assert_eq!(drawn(&mapped, "insert into notes values ("), "notes");
        assert_eq!(drawn(&["create trigger audit"], "delete from users"), "all");
    }

    #[test]
    fn code_in_the_database_may_reach_any_table() {
        for code in [
            "create trigger audit after insert on users",
            "create or replace function count_users ( returns table",
            "create synonym people for users",
            "alter table users rename to people",
            "runscript from",
        ] {
            let schema = Schema::of(&[&SHOP[..], &[code]].concat(), false);
            assert_eq!(schema.touch("insert into users values (", true).changes, Tables::All);
            assert_eq!(schema.touch("select from lines", false).reads, Tables::All, "{code}");
        }
    }

    #[test]
    fn an_unknown_statement_may_have_made_a_trigger() {
        let touch = Schema::of(&SHOP, true).touch("insert into users values (", true);
        assert_eq!(touch.changes, Tables::All);
    }

    #[test]
    fn a_query_that_calls_a_function_of_the_database_may_change_rows() {
        let schema = Schema::of(&[&SHOP[..], &["create function app . book ("]].concat(), false);
        assert_eq!(schema.touch("select book ( id from lines", false).changes, Tables::All);
        assert_eq!(shown(schema.touch("select count ( from lines", false).changes), "");
    }
}
