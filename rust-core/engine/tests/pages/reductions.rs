use std::fs;

use serde_json::json;
use tsr_engine::selection::Measured;
use tsr_engine::suite::SuiteFile;
use tsr_pages::Host;
use tsr_pages::reduction::Reduced;
use tsr_reduce::Strategy;

use crate::browser::*;
use crate::support::*;

fn page(file: &SuiteFile, keeps: fn(usize) -> bool, walls: Option<(f64, f64)>) -> String {
    let strategy = Strategy::default();
    let suite = file.to_suite(None, &strategy).unwrap();
    let kept: Vec<bool> = (0..file.tests.len()).map(keeps).collect();
    let reason = |&kept: &bool| if kept { "adds coverage" } else { "covered by kept tests" }.into();
    let reasons: Vec<String> = kept.iter().map(reason).collect();
    let path = tempfile::NamedTempFile::new().unwrap();
    let measured = walls.map(|(full_millis, reduced_millis)| Measured {
        full_millis,
        reduced_millis,
        noise_millis: 0.0,
    });
    let host = &if measured.is_some() { Host::Maven } else { Host::cli(&["my suite.json"]) };
    let (suite, strategy, kept, reasons) = (&suite, &strategy, &kept[..], &reasons[..]);
    Reduced { file, suite, strategy, granularity: None, kept, reasons, measured, host }
        .write(path.path())
        .unwrap();
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_plain_reduction_opens_with_its_answer_and_draws_no_tree() {
    let page = page(&calc(), |test| test == 0, Some((3000.0, 2000.0)));
    for words in
        ["<h1>1 of 4 tests run</h1>", "a real run took 2.0 s instead of 3.0 s", "p/Calc.java:6"]
    {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("dendrogram"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_headline_has_the_measured_saving_alone_or_else_says_that_it_is_recorded() {
    let top = "texts('.summary, .tile:first-child > :not(small)')";
    let measured = see(&page(&calc(), |test| test != 1, Some((3000.0, 2000.0))), DESK, top);
    assert_has(&measured[0], "saves 33.3% of the time in a real run");
    assert_eq!((&measured[1], &measured[2]), (&json!("Time saved"), &json!("33.3%")));
    let recorded = see(&page(&calc(), |test| test != 1, None), DESK, top);
    assert_has(&recorded[0], "saves 60.0% of the recorded time");
    assert_eq!(recorded[1], "Recorded time saved");
}

#[test]
#[ignore = "needs Chromium"]
fn a_dropped_test_names_its_stand_ins_and_its_losses_and_the_advice_fits_the_command_line() {
    let found = see(
        &page(&calc(), |test| test != 1, None),
        PHONE,
        "(all('details').forEach((it) => (it.open = true)), [texts('.dropped small'), texts('dd'), texts('code')])",
    );
    let lost = "It kills 1 mutant that no kept test kills.";
    assert_eq!(found[0], json!(["Stand-ins: CalcTest#adds", lost]));
    assert_has(&found[1], "Its stand-ins run all the code that it runs");
    let pin = format!(r#""id": "{ADDS_AGAIN}", "pinned": "kept by hand""#);
    let explain = format!("tsr explain 'my suite.json' --strategy balanced '{ADDS_AGAIN}'");
    assert_eq!(found[2], json!([pin, explain]));
    assert!(!found.to_string().contains("tsr.keep"), "{found}");
}

#[test]
#[ignore = "needs Chromium"]
fn the_lines_to_paste_quote_a_test_s_id() {
    let mut suite = calc();
    suite.tests[1].id = "p.A$B#it's <b> & more".into();
    let page = page(&suite, |test| test != 1, Some((3000.0, 2000.0)));
    let found = see(&page, PHONE, "(one('.keep').open = true, [texts('code'), scrollsSideways()])");
    let keep = "<tsr.keep>p.A$B#it's &lt;b> &amp; more</tsr.keep>";
    let explain = r"mvn tsr:explain -Dtsr.test='p.A$B#it'\''s <b> & more'";
    assert_eq!(found, json!([[keep, explain], false]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_test_is_found_as_ides_and_build_tools_spell_it() {
    let mut suite = calc();
    suite.tests[2].id = "p.CalcTest$Edge#divides".into();
    let spellings = [
        "p.CalcTest$Edge#divides",
        "p.CalcTest.Edge.divides",
        "Edge::divides",
        "p.CalcTest$Edge.divides(java.lang.String, int)[2]",
        "divides(p.CalcTest$Edge)",
        "CalcTest > Edge > divides() FAILED",
        "[ERROR]   CalcTest$Edge.divides:42 expected: <1> but was: <2>",
        "[ERROR] p.CalcTest$Edge.divides -- Time elapsed: 0.01 s <<< FAILURE!",
        "  at p.CalcTest$Edge.divides(CalcTest.java:42)",
    ];
    let script =
        format!("[...{}, 'src/test/java/p/ZeroTest.java', '[x]'].map(search)", json!(spellings));
    let found = see(&page(&suite, |_| true, None), DESK, &script);
    for (index, spelling) in spellings.iter().enumerate() {
        assert_eq!(found[index], json!([suite.tests[2].id]), "{spelling}");
    }
    assert_eq!((&found[9], &found[10]), (&json!([THROWS]), &json!([])));
}

#[test]
#[ignore = "needs Chromium"]
fn the_search_and_its_list_survive_back_and_reload() {
    let script = "
        const seen = JSON.parse(window.name || '[]');
        if (!seen.length) { search('adds'); enter('.tests select', 'dropped', 'change'); }
        seen.push([one('.tests input').value, one('.tests select').value, shownTests()]);
        window.name = JSON.stringify(seen);
        if (seen.length === 1) location.href = 'back.html';
        else if (seen.length === 2) location.reload();
        else post(seen);";
    let state = json!(["adds", "dropped", [ADDS_AGAIN]]);
    assert_eq!(
        run(&page(&calc(), |test| test != 1, None), DESK, script),
        json!([state, state, state])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn all_of_20_000_tests_are_searched_while_few_are_laid_out() {
    let found = see(
        &page(&generated("large", 20_000, 0), |test| test % 4 == 0, None),
        DESK,
        "[shownTests().length, (press('Show more'), shownTests().length), search('#case19999'),
          (search(''), enter('.tests select', 'kept', 'change'), texts('.tests output')[0])]",
    );
    assert_eq!(found, json!([25, 225, ["p.Test4#case19999"], "5,000 of 20,000"]));
}
