//! The searchable table of tests.
//!
//! A browser takes many seconds to lay out 20,000 rows, so they travel as JSON in an attribute,
//! and the script shows those that match, a few at a time.

use maud::{Markup, html};
use serde_json::json;

use crate::Project;
use crate::format::duration;

pub fn tests_table(project: &Project) -> Markup {
    let mut tests: Vec<_> = project.tests.iter().collect();
    tests.sort_by(|a, b| b.millis.unwrap_or(0.0).total_cmp(&a.millis.unwrap_or(0.0)));
    let rows: Vec<_> = (tests.iter())
        .map(|test| (&test.id, test.kept, test.millis.map_or("–".into(), duration), &test.reason))
        .collect();
    html! {
        @if !rows.is_empty() {
            section.tests data-rows=(json!(rows)) {
                h2 { "Tests" }
                p.note { "What " b { (project.suite) } " does with each test, slowest first." }
                .search {
                    input type="search" placeholder="Search names and reasons" aria-label="Search tests";
                    select aria-label="Verdict" {
                        option value="" { "All" }
                        option value="kept" { "Kept" }
                        option value="dropped" { "Dropped" }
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
