//! What each of JaCoCo's probes covers, which only JaCoCo can tell.
//!
//! The bridge reads the main, test and sibling entries of the class path, folders and jars alike,
//! into one JSON file. It has a list for each entry, in the order asked for, of its classes as the
//! suite file describes them.

use std::path::Path;

use tsr_base::files::{self, FileError};
use tsr_suite::suite::CoveredClass;

use crate::{Execution, Role};

pub struct Scan {
    entries: Vec<(Role, Vec<CoveredClass>)>,
}

impl Scan {
    pub fn read(path: &Path, execution: &Execution) -> Result<Scan, FileError> {
        let lists: Vec<Vec<CoveredClass>> = files::read_json(path)?;
        Ok(Scan { entries: execution.own_entries().map(|entry| entry.role).zip(lists).collect() })
    }

    pub fn classes(&self) -> impl Iterator<Item = (Role, &CoveredClass)> {
        self.entries.iter().flat_map(|(role, classes)| classes.iter().map(|class| (*role, class)))
    }
}
