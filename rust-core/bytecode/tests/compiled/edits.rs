//! Each kind of edit changes the hashes that it should, and no other.

use std::collections::BTreeSet;

use crate::javac::{Compiled, RUNTIME, compile};

pub fn sample() -> String {
    let source = r#"
    public class A {
      /*first*/
      RUNTIME @interface Mark { int value() default 1; }
      @interface Hidden {}
      enum Color { RED, GREEN, BLUE }
      static class Secret { private Secret() {} private int a, b; }
      static final int LIMIT = 10;
      List<String> names;
      int add(int left, int right) { int sum = left + right; return sum; }
      String greet(String who) { return "hello " + who; }
      int guarded() { try { return add(1, 2); } catch (IllegalStateException e) { return 0; } }
      java.util.function.Supplier<Runnable> later() { return () -> () -> add(3, 4); }
      Object anonymous() { return new Object() { class In {} In in() { return new In(); } }; }
      Object local() { class L { List<L> all(L[] l) { return null; } } return new L().all(null); }
      int peek() { return new Secret().b; }
      int pick(Color c) { switch (c) { case GREEN: return 5; case BLUE: return 6; } return 7; }
      @org.junit.Test public void works() {}
    }"#;
    source.replace("RUNTIME", RUNTIME)
}

/// What `before` has and `after` lacks or hashes differently. `whole` is checked on its own.
fn changes(before: &Compiled, after: &Compiled) -> String {
    let mut changes = BTreeSet::new();
    let same = |name: &str| after.classes.iter().find(|class| class.stable_name == name);
    let simple = |name: &str| name.trim_start_matches("sample/").to_string();
    for old in &before.classes {
        let name = simple(&old.name);
        let Some(new) = same(&old.stable_name) else {
            changes.insert(format!("{name}:gone"));
            continue;
        };
        let hashes = [
            ("header", old.header != new.header),
            ("fixture", old.fixture != new.fixture),
            ("fields", old.fields_hash != new.fields_hash),
            ("methods", old.methods_hash != new.methods_hash),
            ("field", old.fields.iter().any(|field| new.field(field.key) != Some(field))),
        ];
        changes
            .extend(hashes.iter().filter(|hash| hash.1).map(|hash| format!("{name}:{}", hash.0)));
    }
    for (class, method, links) in before.methods() {
        // Its declaration counts among the class's methods.
        let but_declaration =
            |it: &tsr_bytecode::Method| tsr_bytecode::Method { declaration: 0, ..it.clone() };
        let new = same(&class.stable_name).and_then(|class| class.method(method.key));
        if new.map(but_declaration) != Some(but_declaration(method)) {
            let name = links.member.split(['(', '$']).next().unwrap();
            changes.insert(format!("{}.{name}", simple(&class.name)));
        }
    }
    Vec::from_iter(changes).join(" ")
}

/// What is replaced, by what, the changes, and whether a `whole` changes.
const EDITS: [(&str, &str, &str, bool); 27] = [
    ("/*first*/", "\n\n// a comment\n", "", false),
    ("sum", "total", "", false),
    ("left", "one", "A:methods", false),
    ("left + right", "left - right", "A.add", true),
    ("hello ", "bye ", "A.greet", true),
    ("IllegalStateException", "RuntimeException", "A.guarded", true),
    ("add(3, 4)", "add(3, 400)", "A.lambda", true),
    ("return new In();", "return null;", "A$1.in", true),
    ("Secret().b", "Secret().a", "A.peek", true),
    ("case GREEN", "case RED", "A.pick", true),
    ("LIMIT = 10", "LIMIT = 11", "A:field A:fields", true),
    ("List<String> names", "List<Long> names", "A:fields", true),
    ("/*first*/", "private int count;", "A:fields", true),
    ("/*first*/", "private void helper() {}", "A:methods", true),
    ("/*first*/", "class Member {}", "A:methods", true),
    ("/*first*/", "@org.junit.Test public void more() {}", "A:methods", true),
    ("/*first*/", "@org.junit.Before public void init() {}", "A:fixture A:methods", true),
    ("/*first*/", "protected void setUp() {}", "A:fixture A:methods", true),
    ("/*first*/", "@org.junit.Rule public Object rule;", "A:fields A:fixture", true),
    ("Test public", "Test(timeout = 5) public", "A.works A:methods", true),
    ("(String who)", "(@Mark String who)", "A.greet A:methods", true),
    ("(String who)", "(String who) throws Exception", "A:methods", true),
    ("int add(", "synchronized int add(", "A.add A:methods", true),
    ("int add(", "@Hidden int add(", "", true),
    ("public class A", "@A.Mark public class A", "A:header", true),
    ("public class A", "public class A implements Cloneable", "A:header", true),
    ("default 1", "default 2", "A$Mark:header A$Mark:methods", true),
];

#[test]
fn an_annotation_that_reflection_hides_changes_a_hash_that_code_does_not() {
    let edits = [
        ("left + right", "left - right", false),
        ("int add(", "@Hidden int add(", true),
        ("(String who)", "(@Hidden String who)", true),
        ("List<String> names", "@Hidden List<String> names", true),
        ("public class A", "@A.Hidden public class A", true),
    ];
    let compiled = sample_and_edited(17, &edits.map(|(old, new, _)| (old, new)));
    let hashes = |all: &Compiled| BTreeSet::from_iter(all.classes.iter().map(|it| it.unreflected));
    for ((_, new, differs), after) in edits.iter().zip(&compiled[1..]) {
        assert_eq!(hashes(&compiled[0]) != hashes(after), *differs, "{new}");
    }
}

fn sample_and_edited(release: u32, edits: &[(&str, &str)]) -> Vec<Compiled> {
    let edited = edits.iter().map(|(old, new)| sample().replace(old, new));
    compile(release, &[sample()].into_iter().chain(edited).collect::<Vec<_>>())
}

fn edits_change_what_they_should(release: u32) {
    let compiled = sample_and_edited(release, &EDITS.map(|(old, new, ..)| (old, new)));
    let wholes = |all: &Compiled| all.classes.iter().map(|c| c.whole).collect::<BTreeSet<_>>();
    for ((old, new, expected, changes_whole), after) in EDITS.iter().zip(&compiled[1..]) {
        // Before Java 11, another private field means another accessor.
        let expected = match (release, *old) {
            (8, "Secret().b") => "A$Secret.access A$Secret:methods A.peek",
            _ => expected,
        };
        assert_eq!(changes(&compiled[0], after), expected, "{old} -> {new}");
        assert_eq!(wholes(&compiled[0]) != wholes(after), *changes_whole, "{old} -> {new}");
    }
}

#[test]
fn edits_change_what_they_should_in_java_8() {
    edits_change_what_they_should(8);
}

#[test]
fn edits_change_what_they_should_in_java_17() {
    edits_change_what_they_should(17);
}

#[test]
fn code_that_renumbers_the_rest_changes_no_other_method() {
    let constants: String = (0..300).map(|number| format!("\"s{number}\",")).collect();
    let first = format!(
        "Object first(Color c) {{
           Runnable lambda = () -> {{}};
           class L {{}}
           Object[] fillsThePool = {{{constants} new L()}};
           switch (c) {{ case RED: case BLUE: return new Secret().a; }}
           return new Object() {{}};
         }}"
    );
    for release in [8, 17] {
        let compiled = compile(release, &[sample(), sample().replace("/*first*/", &first)]);
        let expected = if release == 8 { "A$Secret:methods A:methods" } else { "A:methods" };
        assert_eq!(changes(&compiled[0], &compiled[1]), expected);
        let (before, after) = (compiled[0].get("A$1").0, compiled[1].get("A$2").0);
        assert_eq!((&before.stable_name, before.whole), (&after.stable_name, after.whole));
        let names: BTreeSet<_> = compiled[1].classes.iter().map(|c| &c.stable_name).collect();
        assert_eq!(names.len(), compiled[1].classes.len());
    }
}

#[test]
fn records_and_sealed_types_show_their_parts() {
    let source = format!(
        "sealed interface A permits B {{}} record B(int x) implements A {{}} {RUNTIME}
         @java.lang.annotation.Target(java.lang.annotation.ElementType.RECORD_COMPONENT)
         @interface Mark {{}}"
    );
    let marked = source.replace("B(int", "B(@Mark int");
    let widened = source.replace("permits B {}", "permits B, C {} final class C implements A {}");
    let compiled = compile(17, &[source, marked, widened]);
    assert_eq!(changes(&compiled[0], &compiled[1]), "B:fields B:methods");
    assert_eq!(changes(&compiled[0], &compiled[2]), "A:header");
}
