//! An execution's ledger, beside today's inputs.

pub mod jacoco;
pub mod run;
mod setting;

use std::path::PathBuf;

use tsr_impact::decide::{Reason, decide};
use tsr_impact::ids;
use tsr_impact::input::{Input, Kind};
use tsr_impact::ledger::{Checked, Compared, Ledger, Ran};
use tsr_impact::program::{Program, family_of, internal};
use tsr_observe::today::Today;
use tsr_store::folder::{self as store, Contents};

use crate::{Error, Job, Settings};

pub struct View<'a> {
    pub today: &'a Today,
    pub program: &'a Program<'a>,
    /// With the records that are committed beside the selection.
    pub ledger: Ledger<'a>,
    /// The ledger's own pages come first, and these are their files.
    pages: &'a [Compared],
    files: Vec<(PathBuf, usize)>,
}

/// Reads the ledger and the class path, and hands both to `work`.
pub fn consult<T>(
    job: &mut Job,
    committed: bool,
    work: impl FnOnce(&mut Job, &View) -> Result<T, Error>,
) -> Result<T, Error> {
    let (folder, setting) = (job.layout.ledger(), setting::of(job)?);
    let records = Some(job.layout.records()).filter(|path| committed && path.exists());
    let (today, (Contents { pages, files, left_out }, beside)) = rayon::join(
        || Today::read(setting, &job.layout.digests()),
        || (store::read(&folder), store::read_all(records.into_iter().collect())),
    );
    let today = today?;
    // A request that follows a run would only say it again.
    if !job.layout.learning().exists() {
        for (path, problem) in left_out.iter().chain(&beside.left_out) {
            job.reply.warn(format!("{} {problem}, so its tests run again", job.shown(path)));
        }
    }
    if !job.settings.read_only && !job.previews {
        // What cannot be removed is only named again.
        let _ = store::sweep(&left_out);
    }
    let program = Program::new(&today);
    let compare = |page| Compared::new(page, |input| today.holds(input, &program));
    let pages: Vec<Compared> = pages.into_iter().chain(beside.pages).map(compare).collect();
    work(
        job,
        &View {
            today: &today,
            program: &program,
            ledger: Ledger::of(&pages),
            pages: &pages,
            files,
        },
    )
}

/// Why the test with this history must run, under the user's settings. Of the changes that these
/// leave, only those that `count` are looked at.
pub fn judge<'a>(
    id: &str,
    history: &[Checked<'a, Ran>],
    settings: &Settings,
    counts: impl Fn(&Input) -> bool,
) -> Option<Reason<'a>> {
    let tags = history.first().map_or(&[][..], |last| &last.record.fact.tags);
    let waived = |input: &Input| match input.kind {
        Kind::Outside => settings.hermetic.matches(id, tags),
        _ => settings.ignore.covers(input),
    };
    decide(history, |input| counts(input) && !waived(input))
        .or_else(|| settings.keep.matches(id, tags).then_some(Reason::Listed))
}

/// Whether an input is of the test's class, or of one that it inherits from.
pub fn is_own_code(input: &Input, id: &str, view: &View) -> bool {
    let is_class = input.kind.is_code();
    let (name, class) = (internal(&input.name), internal(ids::class_of(id)));
    let lineage = view.program.lineage_at(&class);
    let mut classes = lineage.iter().map(|class| &class.name).chain([&class]);
    is_class && classes.any(|class| family_of(class) == family_of(&name))
}
