use std::fs;
use std::path::Path;

use tsr_impact::input::{Input, Kind, Seal, UNKNOWN};
use tsr_impact::ledger::{Draft, Outcome, Page, Ran, Record, Roster};
use tsr_store::folder as store;
use tsr_store::page_file::{Flaw, decode, encode};

const DAY: u64 = 24 * 60 * 60 * 1000;

fn page(test: &str, written: u64) -> Page {
    let mut draft = Draft::default();
    let method = Input::new(Kind::Method, "p/A", written).with_member("run()V");
    let sets = vec![draft.set_of([method, Input::new(Kind::Platform, "tsr's format", UNKNOWN)])];
    let roster = Roster { tests: vec![test.into()], passed_over: vec!["p.ATest#slow".into()] };
    let ran = Ran { millis: 1.5, invocations: 3, group: Some("p.ATest".into()), ..Ran::default() };
    draft.page.tests.push(Record { name: test.into(), sets: sets.clone(), written, fact: ran });
    draft.page.rosters.push(Record { name: "p.ATest".into(), sets, written, fact: roster });
    draft.page
}

fn add(folder: &Path, page: &Page) {
    let old = store::read(folder);
    let old: Vec<_> = old.pages.iter().zip(&old.files).collect();
    store::add(folder, page, &old, |name| name.contains("Gone")).unwrap();
}

fn dates(folder: &Path, test: &str) -> Vec<u64> {
    let pages = store::read(folder).pages;
    let records = pages.iter().flat_map(|page| &page.tests).filter(|record| record.name == test);
    let mut dates: Vec<u64> = records.map(|record| record.written).collect();
    dates.sort();
    dates
}

#[test]
fn a_page_of_format_1_opens_whole() {
    assert_eq!(decode(include_bytes!("format-1.page")), Ok(page("p.ATest#a", 7)));
}

#[test]
fn a_page_of_format_2_opens_whole() {
    assert_eq!(decode(include_bytes!("format-2.page")), Ok(sealed_page()));
}

fn sealed_page() -> Page {
    let mut page = page("p.ATest#a", 7);
    let seal = Some(Seal { salt: 5, cost: 9 });
    page.inputs.push(Input { seal, ..Input::new(Kind::Variable, "PIN", 11) });
    page.tests[0].fact.outcome = Outcome::Unconfirmed;
    page.tests[0].fact.contexts.push(("p.ATest".into(), 900.0));
    page
}

#[test]
fn a_page_of_format_1_is_rewritten_without_its_old_hashes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.page"), include_bytes!("format-1.page")).unwrap();
    store::tidy(folder.path(), &mut store::read(folder.path()), 9).unwrap();
    let files: Vec<_> =
        folder.path().read_dir().unwrap().map(|it| fs::read(it.unwrap().path()).unwrap()).collect();
    assert_eq!(files, [encode(&page("p.ATest#a", 7))]);
}

#[test]
fn a_page_that_is_cut_short_or_has_any_byte_changed_is_refused() {
    let bytes = encode(&page("p.ATest#a", 7));
    for at in 0..bytes.len() {
        assert_eq!(decode(&bytes[..at]), Err(Flaw::Damaged));
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(decode(&changed).is_err(), "byte {at}");
    }
}

#[test]
fn an_unreadable_page_ends_the_trust_in_earlier_passes_and_only_a_newer_one_stays() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), &page("p.ATest#a", 1));
    let mut newer = encode(&page("p.ATest#b", 1));
    newer[8] += 1;
    fs::write(folder.path().join("newer.page"), newer).unwrap();
    fs::write(folder.path().join("damaged.page"), "").unwrap();

    let mut contents = store::read(folder.path());
    assert_eq!(contents.trusted_since(5), 5);
    let problems: Vec<_> =
        contents.left_out.iter().map(|(_, problem)| problem.to_string()).collect();
    assert_eq!(contents.pages, [page("p.ATest#a", 1)]);
    assert!(problems[0] == "is damaged" && problems[1].contains("format 3"), "{problems:?}");
    store::tidy(folder.path(), &mut contents, 5).unwrap();
    // The loss is dated once, and outlasts the joining of pages.
    (6..30).for_each(|time| add(folder.path(), &page("p.ATest#a", time)));
    assert_eq!(store::read(folder.path()).trusted_since(40), 5);
    assert!(
        folder.path().join("newer.page").exists() && !folder.path().join("damaged.page").exists()
    );
}

#[test]
fn many_runs_leave_few_pages_with_each_tests_newest_records() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), &page("p.ATest#rarelyAffected", 1));
    add(folder.path(), &page("p.GoneTest#a", 1));
    (2..=60).for_each(|day| add(folder.path(), &page("p.ATest#a", day * DAY)));
    assert!(store::read(folder.path()).pages.len() <= 8);
    let kept = dates(folder.path(), "p.ATest#a");
    assert!(
        kept.len() <= 24 && kept.ends_with(&[53, 54, 55, 56, 57, 58, 59, 60].map(|day| day * DAY)),
        "{kept:?}"
    );
    assert_eq!(dates(folder.path(), "p.ATest#rarelyAffected"), [1]);
    assert_eq!(dates(folder.path(), "p.GoneTest#a"), [0; 0]);
}

#[test]
fn builds_that_share_a_folder_lose_none_of_each_others_records() {
    let folder = tempfile::tempdir().unwrap();
    let id = |build, run| format!("p.ATest#build{build}run{run}");
    std::thread::scope(|builds| {
        for build in 0..3 {
            let folder = folder.path();
            builds.spawn(move || (0..20).for_each(|run| add(folder, &page(&id(build, run), 1))));
        }
    });
    for (build, run) in (0..3).flat_map(|build| (0..20).map(move |run| (build, run))) {
        assert!(!dates(folder.path(), &id(build, run)).is_empty(), "{}", id(build, run));
    }
}
