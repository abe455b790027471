//! What is kept from before a run, to tell what changed while it lasted.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use tsr_impact::input::{Input, mixed};

use crate::today::leftovers::Leftovers;
use crate::today::{Today, disk};

#[derive(Debug, thiserror::Error)]
#[error("a dependency changed while the tests ran")]
pub struct JarsChanged;

#[derive(Serialize, Deserialize)]
pub struct Start {
    pub platform: Vec<Input>,
    jars: u64,
    families: BTreeMap<String, u64>,
    /// What the folders hold that tools make files in, so that their times tell nothing.
    pub(super) names: BTreeMap<PathBuf, BTreeSet<String>>,
    pub(super) leftovers: Leftovers,
}

fn jars(today: &Today) -> u64 {
    mixed(today.class_path.jars().map(|(_, hash)| hash))
}

impl Start {
    pub fn of(today: &Today) -> Start {
        let folders =
            [&today.setting.root_dir, &today.setting.module_dir, &today.setting.working_dir];
        let names =
            folders.iter().filter_map(|it| Some((today.places.plain(it), disk::names(it)?)));
        Start {
            platform: today.platform().into(),
            jars: jars(today),
            families: today.class_path.families(),
            names: names.collect(),
            // Before a second run, `today` is older than the note of what the first one left.
            leftovers: Leftovers::read(&today.leftovers_file),
        }
    }

    /// The top-level classes, by internal name, of which a file was changed, added or removed.
    pub fn changed_since(&self, today: &Today) -> Result<HashSet<String>, JarsChanged> {
        if self.jars != jars(today) {
            return Err(JarsChanged);
        }
        let now = today.class_path.families();
        let names = self.families.keys().chain(now.keys());
        Ok(names.filter(|name| self.families.get(*name) != now.get(*name)).cloned().collect())
    }
}
