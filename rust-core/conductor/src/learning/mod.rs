//! An execution's ledger, beside today's inputs.

pub mod jacoco;
mod made;
pub mod run;
mod secrets;
mod setting;
mod tracked;

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use tsr_impact::ids;
use tsr_impact::input::{ABSENT, Input, Kind, hash_of};
use tsr_impact::ledger::{Compared, Ledger};
use tsr_impact::program::{Program, family_of, internal};
use tsr_observe::today::Today;
use tsr_store::folder as store;

use crate::{Error, Execution, Job};
use secrets::Sealer;

const SEARCHED_FILES: &str = "the files that are searched for tests";
const DAY_MILLIS: i64 = 24 * 60 * 60 * 1000;

pub struct View<'a> {
    pub today: &'a Today,
    pub program: &'a Program<'a>,
    /// With the records that are committed beside the selection.
    pub ledger: Ledger<'a>,
    /// The ledger's own pages come first, and `files` are theirs.
    pub pages: &'a [Compared],
    files: Vec<(PathBuf, usize)>,
    sealer: &'a Sealer,
    /// Milliseconds since 1970, as is the next.
    pub now: u64,
    /// No pass before this time counts.
    pub trusted_since: u64,
}

/// Reads the ledger and the class path, and hands both to `work`.
pub fn consult<T>(
    job: &mut Job,
    committed: bool,
    work: impl FnOnce(&mut Job, &View) -> Result<T, Error>,
) -> Result<T, Error> {
    let (folder, setting) = (job.layout.ledger(), setting::of(job)?);
    let records = Some(job.layout.records()).filter(|path| committed && path.exists());
    let (today, (mut own, beside)) = rayon::join(
        || Today::read(setting, &job.layout.digests()),
        || (store::read(&folder), store::read_all(records.into_iter().collect())),
    );
    let today = today?;
    let now =
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64);
    // A request that follows a run would only say it again.
    if !job.layout.learning().exists() {
        for (path, problem) in &own.left_out {
            let shown = job.shown(path);
            job.reply.warn(format!(
                "{shown} {problem}. It may have held a failure, so no earlier pass counts"
            ));
        }
        for (path, problem) in &beside.left_out {
            job.reply.warn(format!("{} {problem}, so its tests run again", job.shown(path)));
        }
    }
    if !job.settings.read_only && !job.previews {
        // What cannot be tidied is only named again.
        let _ = store::tidy(&folder, &mut own, now);
    }
    let trusted_since = own.trusted_since(now);

    let (program, sealer, execution) = (Program::new(&today), Sealer::default(), job.execution);
    let holds = |input: &Input| match (input.kind, input.seal) {
        (Kind::Day, _) => input.hash == day(execution, now),
        (Kind::Search, _) if input.name == SEARCHED_FILES => {
            *input == search_in(execution, &input.member)
        }
        (kind, Some(seal)) => match today.current_hash(input) {
            ABSENT => kind == Kind::Snapshot,
            plain => sealer.sealed(seal, &input.name, plain) == input.hash,
        },
        _ => today.holds(input, &program),
    };
    let mut pages: Vec<Compared> =
        own.pages.into_iter().map(|page| Compared::new(page, holds)).collect();
    for page in beside.pages {
        pages.push(Compared::new(page, holds).committed());
    }
    let view = View {
        today: &today,
        program: &program,
        ledger: Ledger::of(&pages),
        pages: &pages,
        files: own.files,
        sealer: &sealer,
        now,
        trusted_since,
    };
    let result = work(job, &view);
    drop(view);
    drop(program);
    // Freeing these takes a fifth of a request, so other threads do it while the reply is written.
    rayon::spawn(move || drop(pages));
    rayon::spawn(move || drop(today));
    result
}

/// The hash of the date in the test JVM's zone.
fn day(execution: &Execution, now: u64) -> u64 {
    (now as i64 + execution.zone_offset_millis).div_euclid(DAY_MILLIS) as u64
}

/// Which files of a top-level class the build searches for tests, where no pattern tells.
fn search_in(execution: &Execution, class: &str) -> Input {
    let (files, family) = (&execution.unsearched_files, internal(class));
    let from_there = files
        .range(family.clone()..)
        .take_while(|file| !family.is_empty() && file.starts_with(&family));
    let own = from_there.filter(|file| family_of(file.trim_end_matches(".class")) == family);
    Input::new(Kind::Search, SEARCHED_FILES, hash_of(own)).with_member(class)
}

/// Whether an input is of the test's class, or of one that it inherits from.
pub fn is_own_code(input: &Input, id: &str, view: &View) -> bool {
    let (name, class) = (internal(&input.name), internal(ids::class_of(id)));
    let lineage = view.program.lineage_at(&class);
    let mut classes = lineage.iter().map(|class| &class.name).chain([&class]);
    input.kind.is_code() && classes.any(|class| family_of(class) == family_of(&name))
}
