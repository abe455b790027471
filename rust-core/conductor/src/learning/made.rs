//! Which files a run made, and a wider run should therefore not find.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tsr_impact::trace::Trace;

/// Leaves out those of a database that was there before, which would be broken without them.
pub fn by_run(traces: &[Trace]) -> BTreeSet<PathBuf> {
    let made = || traces.iter().flat_map(|trace| &trace.made);
    let new: BTreeSet<&Path> = made().map(|it| it.path.as_path()).collect();
    // A JVM can't tell what an earlier JVM of the same run made.
    let altered = traces.iter().flat_map(|trace| &trace.altered);
    let older = altered.filter(|it| !it.path.ancestors().any(|path| new.contains(path)));
    let old_stores = BTreeSet::from_iter(older.map(|it| &it.store));
    made().filter(|it| !old_stores.contains(&it.store)).map(|it| it.path.clone()).collect()
}

#[cfg(test)]
mod tests {
    use tsr_impact::trace::PathInStore;

    use super::*;

    fn jvm(made: &[&str], altered: &[&str]) -> Trace {
        let in_store = |path: &&str| PathInStore {
            path: path.into(),
            store: Path::new(path).parent().unwrap().into(),
        };
        let [made, altered] = [made, altered].map(|paths| paths.iter().map(in_store).collect());
        Trace { made, altered, ..Trace::default() }
    }

    #[test]
    fn a_database_is_new_also_if_a_later_jvm_changed_it() {
        let traces = [jvm(&["db", "db/rows"], &[]), jvm(&["db/log2"], &["db/rows", "db/log1"])];
        assert_eq!(by_run(&traces), ["db", "db/log2", "db/rows"].map(PathBuf::from).into());
    }

    #[test]
    fn an_older_database_keeps_its_new_files() {
        let traces = [jvm(&["db/log2", "out/report"], &[]), jvm(&[], &["db/rows"])];
        assert_eq!(by_run(&traces), [PathBuf::from("out/report")].into());
    }
}
