//! The page of a module's selection, and one for all the modules of a build.

use tsr_pages::Host;
use tsr_pages::reduction::{Module, Reduced, write_modules};
use tsr_reduce::Suite;
use tsr_suite::selection::SelectionFile;
use tsr_suite::suite::{self, SuiteFile};

use crate::protocol::step::{Outcome, Stored};
use crate::{Execution, Job, Tool};

impl Stored {
    pub fn of(Job { execution, layout, .. }: &Job) -> Stored {
        Stored {
            label: execution.label(),
            suite: layout.suite(),
            selection: layout.selection(),
            page: layout.report(),
            root_dir: execution.root_dir.clone(),
            whole_build: layout.whole_build.clone(),
        }
    }
}

pub fn origin(tool: Tool) -> Host {
    tool.host()
}

pub fn of_selection<T>(
    file: &SuiteFile,
    suite: &Suite,
    selection: &SelectionFile,
    host: Host,
    draw: impl FnOnce(&Reduced) -> T,
) -> T {
    let reasons: Vec<String> = selection.tests.iter().map(|test| test.reason.to_string()).collect();
    let (strategy, kept) = (&selection.strategy(), &selection.kept());
    let drops = kept.contains(&false);
    let measured = selection.measured.map(|mut run| {
        run.noise_millis = if drops { run.noise_millis } else { 0.0 };
        run
    });
    draw(&Reduced {
        file,
        suite,
        strategy,
        granularity: None,
        kept,
        reasons: &reasons,
        measured,
        host: &host,
    })
}

/// Returns the page's path from the root. A build of one module has its own page there already.
pub fn of_modules(
    execution: &Execution,
    outcomes: &[&Outcome],
) -> Result<Option<String>, Box<dyn std::error::Error>> {
    let all: Vec<&Stored> = outcomes.iter().filter_map(|it| it.stored.as_ref()).collect();
    let Some(Stored { root_dir, whole_build, page, .. }) = all.first() else { return Ok(None) };
    if all.len() == 1 && page.starts_with(whole_build) {
        return Ok(None);
    }
    let mut modules = Vec::new();
    for stored in &all {
        let (file, selection) =
            (suite::read(&stored.suite)?, SelectionFile::read(&stored.selection)?);
        let module = |reduced: &Reduced| Module::of(stored.label.clone(), reduced);
        let (suite, origin) = (selection.suite(&file)?, origin(execution.tool));
        modules.push(of_selection(&file, &suite, &selection, origin, module)?);
    }
    let root_has_tests = all.iter().any(|stored| stored.page.starts_with(whole_build));
    let path = whole_build.join(if root_has_tests { "all-modules.html" } else { "report.html" });
    let title = root_dir.file_name().unwrap_or_default().to_string_lossy().into();
    write_modules(&path, title, modules)?;
    Ok(Some(tsr_base::files::relative(&path, root_dir)))
}
