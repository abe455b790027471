use serde_json::json;
use tsr_impact::input::Kind;
use tsr_impact::marks::Change;

use crate::script::*;

const SETS: &str = "method p/Tax set()V";
const GETS: &str = "method p/Tax get()I";
const LOOKS_UP: &str = "method p/Tax table(Ljava/lang/String;)Ljava/lang/Object;";
const RATE_CHANGED: &str = "changed p/Tax.rate p/Tax.rate first";

#[test]
fn a_reader_has_the_inputs_of_a_writer_in_either_order() {
    let writer = |script: Script| script.test("a", &[SETS, RATE_CHANGED, &run(0)]);
    let reader = |script: Script| script.test("b", &[GETS]).test("c", &[run(1)]);
    for page in [reader(writer(Script::new())), writer(reader(Script::new()))].map(Script::learnt) {
        assert_eq!(methods(&page, "a"), set(["C0.run", "Tax.set"]));
        assert_eq!(methods(&page, "b"), set(["C0.run", "Tax.get", "Tax.set"]));
        assert_eq!(methods(&page, "c"), set(["C1.run"]));
    }
}

#[test]
fn a_change_that_was_undone_links_nobody() {
    let page = Script::new().test("a", &[SETS, &run(0)]).test("b", &[GETS]).learnt();
    assert_eq!(methods(&page, "b"), set(["Tax.get"]));
}

fn memoising(how: &str) -> Script {
    let memo = json!({"event": "memo", "name": "p/Tax", "member": LOOKS_UP.rsplit(' ').next()});
    let changed = format!("changed p/Tax.TABLES p/Tax.TABLES {how}");
    let script = Script::new().scope(memo, &[LOOKS_UP, &run(1)]);
    let script = script.test("a", &[LOOKS_UP, &changed, &run(0), &run(1)]);
    script.test("b", &[LOOKS_UP]).test("c", &["method p/Tax count()I"])
}

#[test]
fn a_memos_caller_has_what_computed_the_value_and_a_plain_reader_the_whole_test() {
    let page = memoising("content").learnt();
    assert_eq!(methods(&page, "b"), set(["C1.run", "Tax.table"]));
    assert!(methods(&page, "c").contains("C0.run"));
}

#[test]
fn a_change_to_a_memos_value_is_no_memoising() {
    assert!(methods(&memoising("element").learnt(), "b").contains("C0.run"));
}

#[test]
fn a_hit_in_a_cache_has_the_inputs_of_those_who_missed() {
    let changed = json!({"event": "slot", "kind": "changed", "name": "named caches", "member": "named caches"});
    let script = Script::new().slot("missed", changed);
    let page =
        script.test("a", &["uses caches", "missed", &run(0)]).test("b", &["uses caches"]).learnt();
    assert_eq!(methods(&page, "b"), set(["C0.run"]));
}

#[test]
fn a_folder_that_a_context_makes_up_links_none_of_its_users() {
    let is_linked = |folder: &str| {
        let (makes, asks) = (format!("write {folder}"), format!("exists {folder}  container"));
        let page = Script::new()
            .line(json!({"event": "before", "name": folder, "state": "absent"}))
            .scope(json!({"event": "context", "name": "app"}), &[&makes, &asks])
            .test("a", &["context app", &makes, &asks, &run(0)])
            .test("b", &["context app"])
            .learnt();
        methods(&page, "b").contains("C0.run")
    };
    assert!(is_linked("/gone/servlet") && !is_linked("/gone/servlet9635225965"));
}

#[test]
fn an_object_that_a_library_kept_brings_all_its_makers() {
    let makes = |class| ["method p/Part <init>()V".into(), run(class)];
    let script = Script::new().test("a", &makes(0)).test("b", &makes(1));
    let page = script.test("c", &["method p/Part size()I"]).learnt();
    assert_eq!(methods(&page, "c"), set(["C0.run", "C1.run", "Part.<init>", "Part.size"]));
}

#[test]
fn an_object_from_a_static_field_brings_only_those_who_put_one_there() {
    let (makes, uses) = ("method p/Part <init>()V", "method p/Part size()I");
    let held = json!({"event": "held", "name": "p/Part", "root": "p/Tax.spare"});
    let script = Script::new().line(held).test("a", &[makes, &run(0)]);
    let script = script.test("b", &[makes, "changed p/Tax.spare p/Tax.spare first", &run(1)]);
    let page = script.test("c", &["method p/Tax part()Lp/Part;", uses]).learnt();
    assert_eq!(methods(&page, "c"), set(["C1.run", "Part.<init>", "Part.size", "Tax.part"]));
}

#[test]
fn what_an_initialiser_assigns_links_only_the_readers_that_dont_use_its_class() {
    let (initialises, uses) = ("method p/Plugin <clinit>()V", "method p/Plugin run()V");
    let script = Script::new().test("a", &[initialises, uses, RATE_CHANGED, &run(0)]);
    let page = script.test("b", &[uses, GETS]).test("c", &[GETS]).learnt();
    assert_eq!(["b", "c"].map(|test| methods(&page, test).contains("C0.run")), [false, true]);
}

#[test]
fn a_zone_that_is_left_changed_counts_by_its_value_unless_that_is_in_doubt() {
    let inherits = |values: &[&str]| {
        let leaves = values.iter().map(|value| format!("leaves zone {value}"));
        let slots = ["method p/Tax travel()V".into(), "changed defaults defaults other".into()];
        let script = Script::new().test("a", &Vec::from_iter(leaves.chain(slots)));
        methods(&script.test("b", &[run(1)]).learnt(), "b").contains("Tax.travel")
    };
    assert!(!inherits(&["Tokyo"]));
    assert!(inherits(&[]) && inherits(&[""]) && inherits(&["Tokyo", "Seoul"]));
}

#[test]
fn the_tests_that_together_put_a_field_back_have_each_others_inputs() {
    let script = Script::new().test("a", &[SETS, RATE_CHANGED, &run(0)]);
    let script = script.test("b", &[SETS, "changed p/Tax.rate p/Tax.rate other", &run(1)]);
    let page = script.test("c", &[run(2)]).class(&["restored p/Tax.rate"]).learnt();
    assert_eq!(methods(&page, "a"), set(["C0.run", "C1.run", "Tax.set"]));
    assert_eq!(methods(&page, "c"), set(["C2.run"]));
}

#[test]
fn what_an_initialiser_has_read_meanwhile_is_not_put_back() {
    let is_put_back = |once: &[&str]| {
        let script = Script::new().scope(json!({"event": "initialiser", "name": "p/Plugin"}), once);
        let script = script.test("a", &["method p/Plugin <clinit>()V", SETS, RATE_CHANGED]);
        let page = script.class(&["restored p/Tax.rate"]).learnt();
        inputs(&page, "a")
            .any(|it| it.kind == Kind::Writes && Change::of(it).contains(Change::RESTORED))
    };
    assert!(is_put_back(&[]) && !is_put_back(&[GETS]));
}
