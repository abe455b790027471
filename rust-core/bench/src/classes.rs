//! Reads real class paths: their own classes with and without stored digests, and their jars.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use tsr_classpath::{ClassPath, PathEntry};

use crate::timing::{Seconds, fastest};

/// Folders are the build's own classes, and jars its dependencies.
pub fn measure(paths: &[PathBuf]) -> Result<()> {
    let entry = |path: &PathBuf| PathEntry {
        path: path.clone(),
        own: path.is_dir(),
        test: false,
        id: String::new(),
    };
    let (own, jars): (Vec<_>, Vec<_>) = paths.iter().map(entry).partition(|entry| entry.own);
    let all = [own.as_slice(), &jars].concat();
    let java_home = env::var_os("JAVA_HOME").map(PathBuf::from);
    let cache = env::current_exe()?.with_file_name("bench-classes");
    let read = |entries: &[PathEntry], cache| ClassPath::read(entries, java_home.as_deref(), cache);
    let time = |title: &str, run: &dyn Fn() -> Result<Seconds>| -> Result<()> {
        println!("    {title:<14}{}", fastest(run, |seconds| seconds.wall)?);
        Ok(())
    };
    let after_reading = |work: &dyn Fn(&ClassPath, &[&str]) -> Result<()>| {
        let path = read(&all, None)?;
        let names: Vec<_> = path.classes().map(|(class, _)| class.name.as_str()).collect();
        Seconds::of(|| work(&path, &names))
    };
    println!("  {} classes, {} jars", read(&own, None)?.classes().count(), jars.len());
    time("digest", &|| Seconds::of(|| Ok(read(&own, None).map(drop)?)))?;
    time("save digests", &|| after_reading(&|path, _| Ok(path.save_cache(&cache)?)))?;
    time("stored digests", &|| Seconds::of(|| Ok(read(&own, Some(&cache)).map(drop)?)))?;
    time("jars", &|| Seconds::of(|| Ok(read(&jars, None).map(drop)?)))?;
    let each = |ask: fn(&ClassPath, &str)| {
        after_reading(&|path, names| {
            names.par_iter().for_each(|name| ask(path, name));
            Ok(())
        })
    };
    time("dispatch", &|| each(|path, name| _ = path.dispatch(name)))?;
    time("links", &|| each(|path, name| _ = path.links(name)))
}
