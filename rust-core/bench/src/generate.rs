//! Makes suites of any size that are shaped like recorded ones.
//!
//! Code is made of methods, which a test runs to the end or leaves early. The tests of a class take
//! much the same way through their module, and through a core that all modules share.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const METHOD_LINES: u32 = 8;
const CLASS_TESTS: u32 = 10;
const MODULE_TESTS: u32 = 2_000;
const MODULE_METHODS: u32 = 4_000;
const CORE_METHODS: u32 = 80;
/// What every test of a dense suite runs through, as requests do through a framework's filters.
const FRAMEWORK_METHODS: u32 = 400;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Sparse,
    Dense,
}

pub fn file(folder: &Path, shape: Shape, tests: u32) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let name = if shape == Shape::Dense { "dense" } else { "sparse" };
    let path = folder.join(format!("{name}-{tests}.json"));
    tsr_engine::files::write_with(&path, |out| write(out, shape, tests))?;
    Ok(path)
}

/// Writes a test at a time, so that this process stays smaller than those it measures.
fn write(out: impl Write, shape: Shape, tests: u32) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let first_method = |module: u32| FRAMEWORK_METHODS + CORE_METHODS + module * MODULE_METHODS;
    let requirements = first_method(tests.div_ceil(MODULE_TESTS)) * METHOD_LINES;
    write!(out, r#"{{"name":"generated","requirements":{requirements},"tests":["#)?;
    let mut usual = Vec::new();
    for test in 0..tests {
        let module = first_method(test / MODULE_TESTS);
        if test % CLASS_TESTS == 0 {
            usual = calls(&mut random, FRAMEWORK_METHODS, CORE_METHODS, 4);
            usual.extend(calls(&mut random, module, MODULE_METHODS, 10));
        }
        let mut methods = calls(&mut random, module, MODULE_METHODS, 2);
        methods.extend(usual.iter().filter(|_| random.random_ratio(9, 10)));
        if shape == Shape::Dense {
            methods.extend(0..FRAMEWORK_METHODS);
        }
        let mut lines = |method: u32| {
            let early = method.is_multiple_of(4) && random.random_ratio(1, 5);
            let length = if early { random.random_range(1..METHOD_LINES) } else { METHOD_LINES };
            method * METHOD_LINES..method * METHOD_LINES + length
        };
        let covers: tsr_reduce::Row = methods.into_iter().flat_map(&mut lines).collect();
        let millis = 1.5f64.powf(random.random_range(0.0..15.0));
        let (comma, class) = (if test == 0 { "" } else { "," }, test / CLASS_TESTS);
        write!(out, r#"{comma}{{"id":"C{class}Test#t{test}","millis":{millis:.2},"covers":["#)?;
        for (position, line) in covers.iter().enumerate() {
            write!(out, "{}{line}", if position == 0 { "" } else { "," })?;
        }
        out.write_all(b"]}")?;
    }
    out.write_all(b"]}")?;
    out.flush()
}

/// Up to `most` runs of neighbouring methods, of `count` from `first`. Early ones are popular.
fn calls(random: &mut ChaCha8Rng, first: u32, count: u32, most: u32) -> Vec<u32> {
    let run = |random: &mut ChaCha8Rng| {
        let start = (random.random::<f64>().powi(2) * f64::from(count)) as u32;
        first + start..first + count.min(start + random.random_range(1..12))
    };
    (0..random.random_range(0..=most)).flat_map(|_| run(random)).collect()
}
