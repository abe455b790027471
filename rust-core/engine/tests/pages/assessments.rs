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
    assert_eq!(found["title"], format!("{MARKUP} · Assessment · tsr"));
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
        "[texts('.rank').length, shown('#ranking .scroll').some(overflows), texts('.tag.breach'),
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
        const cutOff = shown('.scroll').filter((it) => it.scrollWidth > it.clientWidth + 1).length;
        const blank = shown('#study details td').filter((it) => !it.textContent).length;
        const {x, y} = one('.dot.featured').getBoundingClientRect();
        one('.scatter svg').dispatchEvent(new MouseEvent('click', {clientX: x + 8, clientY: y + 8}));
        const tapped = one('output.picked').textContent;
        one('.dot').dispatchEvent(new Event('focus'));
        const suites = [0, 5].map((it) => (press('project' + it), texts('.shown b')[0]));
        post({cutOff, blank, pairs: shown('#study details tr').length > 0, sideways: scrollsSideways(),
              tapped, focused: one('output.picked').textContent, reached: all('.dot').filter((it) => !it.tabIndex).length,
              suites, headline: one('h1').textContent});";
    let found = run(&STUDY, PHONE, script);
    let fits = json!({"cutOff": 0, "blank": 0, "pairs": true, "sideways": false, "reached": 2});
    fits.as_object().unwrap().iter().for_each(|(key, it)| assert_eq!(&found[key], it, "{key}"));
    let recommended = found["headline"].as_str().unwrap().trim_start_matches("Recommended: ");
    assert_has(&found["tapped"], recommended);
    assert_has(&found["focused"], "% saved");
    assert_eq!(found["suites"], json!([recommended, recommended]));
}

#[test]
#[ignore = "needs Chromium"]
fn any_two_suites_of_a_study_are_compared_by_project_and_its_tables_are_linked() {
    let script = "
        const pick = (at, name) => enter(`#pairs label:nth-child(${at}) select`, name, 'change');
        const card = () => one('#pairs .pair > div');
        const rows = () => [...card().querySelectorAll('tbody tr')].map((it) => [...it.cells].map((it) => it.textContent));
        const names = [...one('#pairs select').options].map((it) => it.value);
        pick(1, names[0]); pick(2, names.at(-1));
        const [forth, finding] = [rows(), texts('#pairs .finding')[0]];
        pick(1, names.at(-1));
        const same = texts('#pairs .finding')[0];
        pick(2, names[0]);
        post({names: names.length, forth, back: rows(), finding, same, first: one('section').id,
              links: all('.files a').map((it) => it.getAttribute('href')), sideways: scrollsSideways()});";
    let found = run(&STUDY, PHONE, script);
    assert_eq!((&found["names"], &found["first"]), (&json!(38), &json!("pairs")));
    for project in 0..6 {
        let (forth, back) = (&found["forth"][project], &found["back"][project]);
        assert_eq!((&forth[0], &forth[1]), (&json!(format!("project{project}")), &back[2]));
        let number = |cell: &serde_json::Value| -> f64 {
            cell.as_str().unwrap().replace('−', "-").trim_end_matches('%').parse().unwrap()
        };
        assert!(
            (number(&forth[1]) - number(&forth[2]) - number(&forth[3])).abs() < 0.02,
            "{forth}"
        );
    }
    // Six values that all lie above six others: 2 of the 924 ways to choose 6 of 12.
    let finding = "Significant alone, but not as one of 703 pairs (p = 0.0022). The effect is large (δ = 1.00).";
    assert_eq!((&found["finding"], &found["sideways"]), (&json!(finding), &json!(false)));
    assert_eq!(found["same"], "A and B are the same suite.");
    assert_has(&found["links"], "./study-tests.csv");
}

#[test]
#[ignore = "needs Chromium"]
fn the_arrow_keys_reach_every_dot_and_heads_stay_in_view() {
    let script = "
        const seen = new Set();
        one('.dot[tabindex=\"0\"]').focus();
        for (let step = 0; step < 38; step++) {
          seen.add(document.activeElement);
          document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
        }
        const headTop = (table) => {
          table.rows[30].scrollIntoView({block: 'center'});
          return Math.round(table.tHead.getBoundingClientRect().top);
        };
        post([seen.size, headTop(one('.ranked')), headTop(all('.heat').at(-1)) >= 0]);";
    for width in [PHONE, DESK] {
        assert_eq!(run(&STUDY, width, script), json!([38, 0, true]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_near_miss_stands_beside_the_advice_and_is_no_alert() {
    let all = kept("all", &[ADDS, ADDS_AGAIN, DIVIDES, THROWS]);
    let strict = Scoring::new(None, None, Some(24.5)).unwrap();
    let page = Written::of(&assess(calc(), &["greedy"], vec![all]), &strict).file("report.html");
    let found = see(&page, PHONE, "[texts('.alert'), texts('.near code'), texts('.near p')]");
    assert_eq!((&found[0], &found[1]), (&json!([]), &json!(["-Dtsr.maxFaultLoss=25"])));
    assert_has(&found[2], "greedy saves 60.0%");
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
