use std::sync::LazyLock;

use serde_json::json;
use tsr_engine::assess::{Assessment, Candidate, Content, ORIGINAL, Scoring, Subject};

use crate::browser::*;
use crate::support::*;

/// Of the default set, on projects that know no source sizes and no branches.
static STUDY: LazyLock<String> = LazyLock::new(|| {
    let subject = |seed| Subject {
        suite: generated(&format!("project{seed}"), 30 + 10 * seed, seed),
        candidates: vec![],
    };
    let study = Assessment::new(&Vec::from_iter((0..6).map(subject)), &[], None).unwrap();
    Written::of(&study, &defaults()).file("report.html")
});

#[test]
#[ignore = "needs Chromium"]
fn names_stay_text_and_the_page_works_on_a_narrow_screen() {
    let mut suite = calc();
    suite.name = MARKUP.into();
    suite.tests[1].id = MARKUP.into();
    suite.tests[2].id = "=1+1".into();
    suite.mutation.as_mut().unwrap().mutants[1].description = MARKUP.into();
    let candidates =
        vec![kept(MARKUP, &[ADDS]), Candidate::new("x", Content::Failed(MARKUP.into()))];
    let assessment = assess(suite.checked().unwrap(), &["greedy", "cluster"], candidates);
    let written = Written::of(&assessment, &Scoring::new(None, None, Some(25.0)).unwrap());

    let found = see(
        &written.file("report.html"),
        360,
        "({title: document.title, elements: [all('script').length, all('img').length],
          first: shownTests(), searched: search('SCRIPT> covered'), standIns: texts('.reason small'),
          weights: (press('total'), texts('#ranking .note')[0]),
          charts: all('figure > svg').filter((chart) => chart.clientWidth > 200).length,
          sideways: scrollsSideways()})",
    );
    assert_eq!(found["title"], format!("{MARKUP} · tsr"));
    assert_eq!(found["elements"], json!([2, 0]));
    assert_eq!(found["first"], json!([MARKUP, THROWS, "=1+1", ADDS]));
    assert_eq!(found["searched"], json!([MARKUP]));
    assert_eq!(found["standIns"], json!(["Stand-ins: CalcTest#adds"]));
    assert_has(&found["weights"], "Weights: total coverage");
    assert_eq!((&found["charts"], &found["sideways"]), (&json!(5), &json!(false)));
}

#[test]
#[ignore = "needs Chromium"]
fn a_study_shows_all_ranks_with_the_project_and_floor_that_bar_a_suite_and_the_weights_used() {
    let found = see(
        &STUDY,
        DESK,
        "[texts('.rank').length, shown('#ranking .scroll').some(overflows), texts('.tag.bad'),
          texts('#ranking .note')[0]]",
    );
    assert_eq!((&found[0], &found[1]), (&json!(38), &json!(false)));
    assert_has(&found[2], "projects, most on project");
    assert_has(&found[2], "% of faults lost, where 2% is allowed");
    // 0.6486 of what is left without the size's 0.0095 and the branches' 0.0245.
    assert_has(&found[3], "time 0.6714");
    assert!(!found[3].to_string().contains("branch"), "{found}");
}

#[test]
#[ignore = "needs Chromium"]
fn a_study_is_read_on_a_phone_and_without_a_mouse() {
    let script = "
        press('All suites');
        all('details').forEach((it) => (it.open = true));
        const cutOff = shown('#study .scroll, #ranking .scroll').filter(overflows).length;
        const blank = shown('#study details td').filter((it) => !it.textContent).length;
        const {x, y} = one('.dot.featured').getBoundingClientRect();
        one('.scatter svg').dispatchEvent(new MouseEvent('click', {clientX: x + 8, clientY: y + 8}));
        const tapped = one('output.picked').textContent;
        one('.dot').dispatchEvent(new Event('focus'));
        const suites = [0, 5].map((it) => (press('project' + it), texts('.shown b')[0]));
        post({cutOff, blank, pairs: shown('#study details tr').length > 0, sideways: scrollsSideways(),
              tapped, focused: one('output.picked').textContent, reached: one('.dot').tabIndex,
              suites, headline: one('h1').textContent});";
    let found = run(&STUDY, PHONE, script);
    let fits = json!({"cutOff": 0, "blank": 0, "pairs": true, "sideways": false, "reached": 0});
    fits.as_object().unwrap().iter().for_each(|(key, it)| assert_eq!(&found[key], it, "{key}"));
    let recommended = found["headline"].as_str().unwrap().trim_start_matches("Recommended: ");
    assert_has(&found["tapped"], recommended);
    assert_has(&found["focused"], "% saved");
    assert_eq!(found["suites"], json!([recommended, recommended]));
}

#[test]
#[ignore = "needs Chromium"]
fn what_a_sample_or_a_real_run_refutes_is_not_recommended() {
    let top = |assessment: &Assessment| {
        let page = Written::of(assessment, &Scoring::new(None, None, Some(25.0)).unwrap());
        see(&page.file("report.html"), DESK, "texts('h1, .alert, .adopt')")
    };
    let mut sampled = calc();
    sampled.mutation.as_mut().unwrap().sampled_from = Some(600);
    let found = top(&assess(sampled, &["greedy"], vec![]));
    assert_eq!((&found[0], found.get(2)), (&json!("No suite can be recommended"), None));
    assert_has(&found[1], "-Dtsr.sample=600");

    let mut timed = assess(calc(), &["greedy"], vec![]);
    timed.set_wall_millis(0, ORIGINAL, 2000.0);
    timed.set_wall_millis(0, "greedy", 1990.0);
    let found = top(&timed);
    assert_eq!((&found[0], found.get(2)), (&json!("No suite can be recommended"), None));
    assert_has(&found[1], "greedy saved no time in a real run");
}
