//! The accounts of all modules as one JSON file, a short summary for a pull request, and pages.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tsr_base::files::{self, FileError};
use tsr_base::words::{counted, duration, number};
use tsr_pages::{COSTS_FILE, RUN_FILE};

use crate::Tool;
use crate::account::Account;
use crate::account::costs::Costs;
use crate::account::pages;
use crate::fates::{by_reason, count, time};

const VERSION: u32 = 1;
const CAUSES_SHOWN: usize = 10;

#[derive(Serialize, Deserialize)]
struct Run {
    version: u32,
    executions: Vec<Account>,
}

pub fn write(
    tool: Tool,
    folder: &Path,
    executions: Vec<Account>,
    costs: Costs,
) -> Result<(), FileError> {
    // Gradle sums up when it no longer knows its projects.
    let project = pages::project(folder.ancestors().nth(2).unwrap_or(folder));
    let run = Run { version: VERSION, executions };
    files::write_json(&folder.join("run.json"), &run)?;
    files::write(&folder.join("summary.md"), markdown(&run.executions))?;
    let (host, executions) = (tool.host(), pages::executions(&run.executions));
    files::write(
        &folder.join(RUN_FILE),
        tsr_pages::run::page(project.clone(), &host, &executions),
    )?;
    let costs = tsr_pages::costs::page(project, &pages::costs(costs));
    files::write(&folder.join(COSTS_FILE), costs)
}

/// What brought tests back in the build that left a `run.json`, each with their number.
pub fn reasons_in(path: &Path) -> Result<Vec<(String, usize)>, FileError> {
    let Run { executions, .. } = files::read_json(path)?;
    let groups = by_reason(executions.iter().flat_map(|account| &account.tests));
    Ok(groups.into_iter().map(|it| (it.heading.into(), count(it.tests))).collect())
}

fn markdown(accounts: &[Account]) -> String {
    let tests = || accounts.iter().flat_map(|account| &account.tests);
    let mut lines = vec![match accounts.iter().any(|it| it.shadow || it.tests.is_empty()) {
        true => "### tsr\n".to_owned(),
        false => format!(
            "### tsr ran {} of {}\n",
            number(count(tests().filter(|test| test.runs()))),
            counted(count(tests()), "test")
        ),
    }];
    for account in accounts {
        let (name, said) = (account.name_among(accounts), account.said());
        lines.push(format!("- **{}**: {}", as_text(&name), as_text(&said)));
    }
    let causes = by_reason(tests());
    if !causes.is_empty() {
        lines.push("\n| Tests | Why | Time |\n|--:|---|--:|".into());
    }
    for cause in causes.iter().take(CAUSES_SHOWN) {
        let tests = || cause.tests.iter().copied();
        let (reason, time) = (as_text(cause.reason), duration(time(tests())));
        lines.push(format!("| {} | {reason} | {} |", number(count(tests())), as_text(&time)));
    }
    if causes.len() > CAUSES_SHOWN {
        let rest = counted(causes.len() - CAUSES_SHOWN, "further reason");
        lines.push(format!("\n`run.json` has {rest}."));
    }
    lines.join("\n") + "\n"
}

/// Names come from the user's files, and must not become markup.
fn as_text(text: &str) -> String {
    let escape = |letter: char| match letter {
        _ if letter.is_control() => " ".into(),
        _ if r"\`*_[]<>|~&#@$".contains(letter) => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_no_markup() {
        assert_eq!(super::as_text("a|<b>_[c](d)\n"), r"a\|\<b\>\_\[c\](d) ");
    }
}
