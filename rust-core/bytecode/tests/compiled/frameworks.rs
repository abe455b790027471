use crate::javac::{RUNTIME, compile};

#[test]
fn tests_and_suites_are_known_from_the_class_file() {
    let source = r#"
    class A {
      @org.junit.Test public void plain() {}
      @org.junit.jupiter.params.ParameterizedTest void many(int i) {}
      @org.testng.annotations.Test(dataProvider = "d") void provided(int i) {}
      public void testOld() {}
      public int testHelper() { return 0; }
    }
    @org.testng.annotations.Test abstract class Ng { int n; public void open() {} void shut() {} }
    @org.junit.runner.RunWith(org.junit.runners.Suite.class) class All {}
    @org.junit.runner.RunWith(Object.class) class Runs {}
    class Old { public static Object suite() { return null; } }
    class Plain { static int n; void helper() {} }"#;
    let compiled = &compile(8, &[source.into()])[0];
    let class = |name| compiled.get(name).0;
    let tests = |name| {
        let tests = class(name).methods.iter().filter_map(|method| method.test.as_ref());
        tests.map(|test| (test.name.as_str(), test.repeats, test.junit3)).collect::<Vec<_>>()
    };
    let expected = [
        ("plain", false, false),
        ("many", true, false),
        ("provided", true, false),
        ("testOld", false, true),
    ];
    assert_eq!(tests("A"), expected);
    assert_eq!(tests("Ng"), [("open", false, false)]);
    let names = ["A", "Ng", "All", "Runs", "Old", "Plain"];
    let those = |has: fn(&tsr_bytecode::Class) -> bool| {
        names.into_iter().filter(|name| has(class(name))).collect::<Vec<_>>()
    };
    assert_eq!(those(|class| class.is_suite), ["All", "Old"]);
    assert_eq!(those(|class| !class.may_hold_tests), ["Plain"]);
    assert_eq!(those(|class| !class.is_concrete), ["Ng"]);
    assert_eq!(those(|class| class.has_instance_fields), ["Ng"]);
}

#[test]
fn a_class_is_unmarked_only_if_no_scan_for_beans_can_go_by_it() {
    let source = format!(
        "class A {{ static class Builder {{}} }}
        {RUNTIME} @interface Bean {{}}
        @interface Hidden {{}}
        @Bean class Marked {{ static class Part {{}} }}
        @Hidden class Quiet {{}}
        class Holder {{ static class Middle {{ @Bean static class Nested {{}} }} }}
        class Hold {{}}
        class Heir extends A {{}}
        class ShopImpl {{}}"
    );
    let compiled = &compile(8, &[source])[0];
    let is_unmarked = |name: &&str| compiled.get(name).0.is_unmarked;
    assert!(["A", "A$Builder", "Marked$Part", "Hold"].iter().all(is_unmarked));
    let marked = ["Marked", "Quiet", "Holder", "Holder$Middle", "Heir", "ShopImpl"];
    assert_eq!(marked.into_iter().find(is_unmarked), None);
}
