//! The accounts of all modules as one JSON file, and as a short summary for a pull request.

use std::path::Path;

use serde::Serialize;
use tsr_suite::files::{self, FileError};
use tsr_suite::words::{counted, duration, number};

use super::Account;
use crate::fates::{causes, count, time};

const VERSION: u32 = 1;
const CAUSES_SHOWN: usize = 10;

#[derive(Serialize)]
struct Run<'a> {
    version: u32,
    executions: &'a [Account],
}

pub fn write(folder: &Path, executions: &[Account]) -> Result<(), FileError> {
    files::write_json(&folder.join("run.json"), &Run { version: VERSION, executions })?;
    files::write(&folder.join("summary.md"), markdown(executions))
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
        let shares_module = accounts.iter().filter(|it| it.module == account.module).count() > 1;
        let execution = if shares_module { format!(" ({})", account.execution) } else { "".into() };
        let (name, said) = (account.module.clone() + &execution, account.messages.join(". "));
        lines.push(format!("- **{}**: {}", as_text(&name), as_text(&said)));
    }
    let causes = causes(tests());
    if !causes.is_empty() {
        lines.push("\n| Tests | Why | Expected time |\n|--:|---|--:|".into());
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
