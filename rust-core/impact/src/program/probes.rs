//! JaCoCo's probes as inputs, so that a skipped test's coverage follows its methods.
//!
//! A probe's hash is its method's, with the places of its probes, plus its number in the method.

use tsr_bytecode::{Class, Method, key_of};

use super::Program;
use crate::input::{Input, Kind, mixed};

impl<'a> Program<'a> {
    /// The input for a probe of a class, numbered as JaCoCo does.
    pub fn probe(&self, class: &str, mut number: u32) -> Option<Input> {
        let (links, class) = (self.classes.links(class)?, self.class(class)?);
        for (method, links) in class.methods.iter().zip(&links.methods) {
            let Some(beyond) = number.checked_sub(method.probes) else {
                let hash = first_hash(method).wrapping_add(number.into());
                return Some(
                    Input::new(Kind::Probe, &class.stable_name, hash).with_member(&links.stable),
                );
            };
            number = beyond;
        }
        None
    }

    /// Its class and its number there today, unless its method has changed.
    pub fn place_of(&self, probe: &Input) -> Option<(&'a Class, u32)> {
        let (class, key) = (self.class(&probe.name)?, key_of(&probe.member));
        let at = class.methods.iter().position(|method| method.key == key)?;
        let within = probe.hash.wrapping_sub(first_hash(&class.methods[at]));
        let before = || class.methods[..at].iter().map(|method| method.probes).sum::<u32>();
        (within < class.methods[at].probes.into()).then(|| (class, before() + within as u32))
    }
}

fn first_hash(method: &Method) -> u64 {
    mixed([method.hash, method.probe_places])
}
