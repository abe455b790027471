//! The searchable table of tests.
//!
//! A browser takes many seconds to lay out 20,000 rows, so they travel as JSON in an attribute,
//! and the script shows those that match, a few at a time.

use indexmap::IndexSet;
use maud::{Markup, html};
use serde_json::json;

use crate::html::{Project, Wording};
use tsr_base::format::duration;

pub fn tests_table(project: &Project) -> Markup {
    let Wording { verdicts, times, advice, snippets, meanings } = &project.wording;
    // A sentence that many rows share travels once.
    let mut texts: IndexSet<&str> = IndexSet::new();
    let rows: Vec<_> = (project.tests.iter())
        .map(|test| {
            let [reason, remark] = [&test.reason, &test.remark].map(|it| texts.insert_full(it).0);
            let time = test.millis.map_or("–".into(), duration);
            (
                &test.id,
                test.kept,
                test.millis,
                time,
                reason,
                remark,
                &test.stand_ins,
                test.invocations.unwrap_or(1),
            )
        })
        .collect();
    let meanings: Vec<_> = meanings.iter().filter(|it| texts.contains(it.0.as_str())).collect();
    let data = || json!({"rows": rows, "texts": Vec::from_iter(&texts), "verdicts": verdicts, "snippets": snippets});
    html! {
        @if !rows.is_empty() {
            section.tests data-tests=(data()) {
                h2 { "Tests" }
                p.note { "What " b { (project.suite) } " does with each test, slowest first. " (times) ". " (advice) }
                @if !meanings.is_empty() {
                    details.meanings {
                        summary { "What the reasons mean" }
                        dl { @for (reason, meaning) in meanings { dt { (reason) } dd { (meaning) } } }
                    }
                }
                .search {
                    input type="search" placeholder="Search names and reasons" aria-label="Search tests"
                        autocomplete="off";
                    select aria-label="Verdict" autocomplete="off" {
                        option value="" { "All" }
                        option value="kept" { "Only " (verdicts[0]) }
                        option value="dropped" { "Only " (verdicts[1]) }
                    }
                    output {}
                }
                noscript { p.alert { "This table needs JavaScript." } }
                table.words {
                    thead { tr { th { "Test" } th { "Verdict" } th { "Time" } th { "Reason" } } }
                    tbody {}
                }
                button.more type="button" { "Show more" }
            }
        }
    }
}
