//! Moves what a run made out of the way of a wider run, such as a database with its tables.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tsr_base::words::counted;

use crate::Job;

/// A file may be a test's only backup of another, so none is deleted.
pub fn set_aside(job: &mut Job, made: &BTreeSet<PathBuf>, run: u32) {
    let (folder, execution) = (job.layout.set_aside(run), job.execution);
    let mut moved = 0;
    for path in made.iter().rev() {
        // Outside the module, others may use it by now.
        let bases = [&execution.module_dir, &execution.build_dir];
        let Some(within) = bases.into_iter().find_map(|base| really_within(path, base)) else {
            continue;
        };
        if path.symlink_metadata().is_ok_and(|it| it.is_dir()) {
            // It stays if something in it does.
            let _ = fs::remove_dir(path);
            continue;
        }
        match move_file(path, &folder.join(within)) {
            Ok(()) => moved += 1,
            Err(problem) => job.reply.warn(format!(
                "the next run will find {}, since it cannot be moved: {problem}",
                path.display()
            )),
        }
    }
    if moved > 0 {
        let files = counted(moved, "file");
        job.reply.say(format!("moved {files} that the tests made to {}", folder.display()));
    }
}

/// What lies behind a link may have been there before the link was made.
fn really_within<'a>(path: &'a Path, base: &Path) -> Option<&'a Path> {
    let within = path.strip_prefix(base).ok()?;
    let mut folders = path.ancestors().skip(1).take_while(|&it| it != base);
    (!folders.any(Path::is_symlink)).then_some(within)
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::rename(from, to)
}
