//! Tells what a new release of a dependency means for the tests, for whoever reviews the bump.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tsr_base::files;
use tsr_base::words::counted;
use tsr_classpath::changed_methods;
use tsr_impact::decide::nearest_pass;
use tsr_impact::input::{Input, Kind};
use tsr_impact::ledger::inputs_of_all;

use crate::Job;
use crate::learning::View;

const SHOWN: usize = 3;

#[derive(PartialEq, Serialize, Deserialize)]
struct Release {
    version: String,
    content: String,
    #[serde(default)]
    jar: PathBuf,
}

impl Release {
    fn is_like(&self, other: &Release) -> bool {
        (&self.version, &self.content) == (&other.version, &other.content)
    }
}

/// A sentence for each dependency that is not what the last build had. `tests` are today's.
pub fn tell<'a>(job: &Job, view: &View, tests: impl Iterator<Item = &'a str>) -> Vec<String> {
    let release = |(id, hash): (&str, u64)| {
        let entry = job.execution.class_path.iter().find(|it| it.id.as_deref() == Some(id))?;
        let (version, jar) = (entry.version.clone()?, entry.path.clone());
        Some((id.to_owned(), Release { version, content: format!("{hash:x}"), jar }))
    };
    let today: BTreeMap<String, Release> = view.today.dependencies().filter_map(release).collect();
    // It only serves these words, so it may be missing or stale.
    let path = job.layout.ledger().join("dependencies.json");
    let before: BTreeMap<String, Release> = files::read_json(&path).unwrap_or_default();
    if before != today && !job.previews && !job.settings.read_only {
        let _ = job.layout.create_cache().and_then(|()| files::write_json(&path, &today));
    }
    let changed = today
        .iter()
        .filter_map(|(id, now)| Some((id, before.get(id).filter(|it| !it.is_like(now))?, now)));
    let changed = Vec::from_iter(changed);
    if changed.is_empty() || view.ledger.tests.is_empty() {
        return Vec::new();
    }
    let inputs = inputs_of_all(tests.filter_map(|id| nearest_pass(view.ledger.tests.get(id))));
    let mut effects =
        Vec::from_iter(changed.into_iter().map(|it| (effect(it.0, &inputs, view), it)));
    effects.sort_by_key(|((used, _), _)| std::cmp::Reverse(*used));
    let rest = effects.split_off(effects.len().min(SHOWN)).len();
    let more = (rest > 0).then(|| format!("Other dependencies that changed: {rest}"));
    let sentences = effects
        .into_iter()
        .map(|((_, effect), (id, then, now))| format!("{} {effect}", bump(id, then, now)));
    sentences.chain(more).collect()
}

fn bump(id: &str, then: &Release, now: &Release) -> String {
    let name = id.split(':').nth(1).unwrap_or(id);
    let versions = match then.version == now.version {
        true => format!("{} has changed", now.version),
        false => format!("{} -> {}", then.version, now.version),
    };
    // A snapshot takes the place of its predecessor.
    let changed = (then.jar != now.jar).then(|| changed_methods(&then.jar, &now.jar)).flatten();
    match changed {
        Some(count) => format!("{name} {versions}: {} changed;", counted(count, "method")),
        None => format!("{name} {versions}:"),
    }
}

/// How many changes of a dependency the tests use, and that in words.
fn effect(id: &str, inputs: &[&Input], view: &View) -> (usize, String) {
    let of_it = |kind| inputs.iter().filter(move |it| it.kind == kind && it.name == id);
    if of_it(Kind::Jar).any(|it| !view.today.holds(it, view.program)) {
        return (usize::MAX, "your tests depend on all of its jar".into());
    }
    let differences =
        Vec::from_iter(of_it(Kind::Library).filter_map(|it| view.today.difference(it)));
    let used = HashSet::<_>::from_iter(differences.iter().flat_map(|it| &it.broken)).len();
    let classes = HashSet::<_>::from_iter(
        differences.iter().filter(|it| !it.broken.is_empty()).map(|it| it.family),
    );
    let words = match used {
        0 if of_it(Kind::Library).next().is_none() => {
            "no test uses it, so a green build says little about it".into()
        }
        0 => "your tests enter none of the changed code, so a green build says little about it"
            .into(),
        1 => "your tests use 1 changed method or declaration".into(),
        _ => format!(
            "your tests use {} or declarations, in {}",
            counted(used, "changed method"),
            counted(classes.len(), "class")
        ),
    };
    (used, words)
}
