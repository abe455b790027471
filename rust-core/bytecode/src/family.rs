//! A top-level class and its `$` classes, parsed, with what they must know of each other.

use crate::Malformed;
use crate::attributes::is_annotated;
use crate::names::Names;
use crate::naming;
use crate::switches::SwitchMaps;
use crate::unit::Unit;

pub struct Family<'a> {
    pub names: Names<'a>,
    pub switch_maps: SwitchMaps<'a>,
    /// The names of the classes that have an annotation.
    pub annotated: Vec<&'a [u8]>,
}

impl<'a> Family<'a> {
    /// Describes each file that is well formed.
    pub fn map<T>(
        files: &[&'a [u8]],
        describe: impl Fn(&Family<'a>, &Unit<'a>) -> T,
    ) -> Vec<Result<T, Malformed>> {
        let parsed: Vec<_> = files.iter().map(|bytes| Unit::parse(bytes)).collect();
        let mut units: Vec<_> = parsed.iter().flatten().collect();
        // Shorter names first, so that `A$9` comes before `A$10`.
        units.sort_by_key(|unit| (unit.file.name.len(), unit.file.name));
        let files = units.iter().map(|unit| &unit.file);
        let annotated = files.filter(|it| is_annotated(it)).map(|it| it.name).collect();
        let family = Family {
            names: naming::names_of(&units),
            switch_maps: SwitchMaps::of(&units),
            annotated,
        };
        let result = |unit: &Result<Unit<'a>, Malformed>| {
            let unit = unit.as_ref().map_err(|&error| error)?;
            let description = describe(&family, unit);
            unit.file.check().map(|()| description)
        };
        parsed.iter().map(result).collect()
    }
}
