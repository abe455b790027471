//! Joins the recordings of several shards, or other suites of the same code, into one suite.
//!
//! A join that is silently incomplete would make tests look redundant or leave them unknown, so
//! whatever is missing, repeated or ambiguous is refused by name.

mod numbering;
mod shards;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::{Error, MergeError, ProjectSize, Setup, SuiteFile, SuiteTest, Usage, VERSION};

/// A suite, and how messages name it.
struct Part {
    name: String,
    suite: SuiteFile,
}

/// Joins suites, each given with where it came from. Their order does not matter.
pub fn merge(suites: Vec<(String, SuiteFile)>) -> Result<SuiteFile, Error> {
    let mut parts: Vec<Part> =
        suites.into_iter().map(|(name, suite)| Part { name, suite }).collect();
    parts.sort_by(|a, b| (a.suite.shard, &a.suite.name).cmp(&(b.suite.shard, &b.suite.name)));
    Ok(join(parts)?)
}

fn join(mut parts: Vec<Part>) -> Result<SuiteFile, MergeError> {
    let name = parts.first().ok_or(MergeError::Nothing)?.suite.name.clone();
    shards::check_complete(&parts)?;
    for Part { name, suite } in &mut parts {
        if let Some(shard) = suite.shard {
            *name = format!("shard {shard} ({name})");
        }
    }
    shards::check_same_code(&parts)?;
    let mut joined = SuiteFile { version: VERSION, name, ..SuiteFile::default() };
    numbering::join_requirements(&mut parts, &mut joined)?;
    numbering::join_mutants(&mut parts, &mut joined)?;
    joined.setups = join_setups(&mut parts);
    joined.tests = join_tests(&mut parts)?;
    // Every node paid for much the same classes to load.
    joined.shared_millis =
        parts.iter().filter_map(|part| part.suite.shared_millis).reduce(f64::max);
    joined.project = parts.iter_mut().filter_map(|part| part.suite.project.take()).reduce(larger);
    let recordings: Option<Vec<_>> = parts.into_iter().map(|part| part.suite.recording).collect();
    joined.recording = recordings.into_iter().flatten().reduce(join_recordings);
    Ok(joined.checked()?)
}

/// A set-up that several nodes paid, such as a Spring context, is paid once by the whole suite.
fn join_setups(parts: &mut [Part]) -> Vec<Setup> {
    // Set-ups of one name within one part are still different set-ups.
    fn keys(setups: &[Setup]) -> Vec<(String, usize)> {
        let mut seen = BTreeMap::new();
        let mut nth = |name| *seen.entry(name).and_modify(|count| *count += 1).or_insert(0);
        setups.iter().map(|setup| (setup.name.clone(), nth(&setup.name))).collect()
    }

    let mut longest = BTreeMap::new();
    for Part { suite, .. } in &*parts {
        for (key, setup) in keys(&suite.setups).into_iter().zip(&suite.setups) {
            let millis = longest.entry(key).or_insert(0.0);
            *millis = setup.millis.max(*millis);
        }
    }
    let numbers: BTreeMap<_, u32> = longest.keys().zip(0..).collect();
    for Part { suite, .. } in parts {
        let keys = keys(&suite.setups);
        for setup in suite.tests.iter_mut().flat_map(|test| &mut test.setups) {
            *setup = numbers[&keys[*setup as usize]];
        }
    }
    longest.into_iter().map(|((name, _), millis)| Setup { name, millis }).collect()
}

fn join_tests(parts: &mut [Part]) -> Result<Vec<SuiteTest>, MergeError> {
    let mut tests: BTreeMap<String, (&str, SuiteTest)> = BTreeMap::new();
    for Part { name, suite } in parts {
        for test in suite.tests.drain(..) {
            let (first, earlier) = match tests.entry(test.id.clone()) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    entry.insert((name, test));
                    continue;
                }
            };
            // A test that no filter can address runs on every node, and is pinned on each.
            if suite.shard.is_none() || earlier.pinned.is_none() || test.pinned.is_none() {
                let (first, second) = (first.to_string(), name.clone());
                return Err(MergeError::RepeatedTest { id: test.id, first, second });
            }
            earlier.covers = earlier.covers.iter().chain(test.covers.iter()).collect();
            earlier.kills = earlier.kills.iter().chain(test.kills.iter()).collect();
        }
    }
    Ok(tests.into_values().map(|(_, test)| test).collect())
}

fn larger(mut a: ProjectSize, b: ProjectSize) -> ProjectSize {
    a.test_source_bytes.extend(b.test_source_bytes);
    ProjectSize {
        lines_of_code: a.lines_of_code.max(b.lines_of_code),
        classes: a.classes.max(b.classes),
        test_classes: a.test_classes.max(b.test_classes),
        test_source_bytes: a.test_source_bytes,
    }
}

fn join_recordings(mut all: Usage, other: Usage) -> Usage {
    // Spelled out, so that a new field cannot be forgotten here.
    let Usage { code: _, wall_millis, touched, written, odd_names, records, unowned } = other;
    all.wall_millis += wall_millis;
    for (test_class, classes) in touched {
        all.touched.entry(test_class).or_default().extend(classes);
    }
    all.written.extend(written);
    all.odd_names |= odd_names;
    all.records.extend(records);
    for (class, probes) in unowned {
        all.unowned.entry(class).or_default().extend(probes);
    }
    all
}
