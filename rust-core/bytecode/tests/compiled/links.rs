use tsr_bytecode::{FieldRef, key_of};

use crate::javac::{RUNTIME, compile};

#[test]
fn links_list_what_each_part_names() {
    let source = format!(
        r#"
    @Mark(type = Value.class, mode = Mode.ON) class A<LIST extends Bound> extends Base<Argument> {{
      List<Base<Argument>.Inner> field;
      static int count;
      Result run(List<Element> all, Object o) {{
        try {{ Runnable r = Handled::run; }} catch (Failure e) {{ count = field.size(); }}
        Object[] some = {{ Literal[].class, (Cast) o, "plain", "joined" + o }};
        return null;
      }}
    }}
    {RUNTIME} @interface Mark {{ Class<?> type(); Mode mode(); }}
    enum Mode {{ ON }} class Value {{}} class Bound {{}} class Base<T> {{ class Inner {{}} }}
    class Argument {{}} class Result {{}} class Element {{}} class Literal {{}} class Cast {{}}
    class Failure extends Error {{}} class Handled {{ static void run() {{}} }}"#
    );
    let compiled = &compile(17, &[source])[0];
    let links = compiled.get("A").1;
    let simple = |types: &[String]| types.join(" ").replace("sample/", "");
    assert_eq!(simple(&links.header_types), "Argument Base Bound Mark Mode Value");
    assert_eq!(simple(&links.field_types), "Argument Base Base$Inner");
    assert_eq!(simple(&links.method_types), "Element Result");
    let run = &links.methods[1];
    assert_eq!(simple(&run.types), "A Cast Element Failure Handled Literal Result");
    let field = |name: &str, is_static| FieldRef {
        owner: "sample/A".into(),
        name: name.into(),
        is_static,
        is_value: is_static,
    };
    assert_eq!(run.fields, [field("count", true), field("field", false)]);
    let strings = std::collections::BTreeSet::from_iter(run.strings.split_terminator('\0'));
    assert_eq!(strings, ["joined\u{1}", "plain"].into());
    assert!(compiled.methods().all(|(_, method, links)| method.key == key_of(&links.stable)));
}
