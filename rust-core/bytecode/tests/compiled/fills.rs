use crate::javac::compile;

pub const SAMPLE: &str = r#"
import java.util.concurrent.atomic.*;
public class A {
  enum Color { RED; String getLabel() { return ""; } }
  static class Box { Object value; Object getValue() { return value; } }
  static class Helper { static void fill(Map<String, Object> map) {} }
  static A instance;
  static int count;
  private static Object secret;
  private static final Map<String, Object> MAP = new HashMap<>();
  static final Map<String, Object> OTHER = new HashMap<>();
  static final Map<String, Box> BOXES = new HashMap<>();
  static final long[] TABLE = new long[4];
  static final Box BOX = new Box();
  static final AtomicReference<List<String>> LIST = new AtomicReference<>();
  static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
  static final java.util.function.Function<String, Object> FUNCTION = MAP::get;
  static final java.util.regex.Pattern PATTERN = java.util.regex.Pattern.compile("");

  static A lazy() { if (instance == null) instance = new A(); return instance; }
  void memo(String k, long a, double b) { MAP.put(k, a * 2 + (long) b << 3); }
  void either(boolean b) { Map<String, Object> m = b ? MAP : OTHER; m.put("", b ? 1 : 2); }
  void computed() { MAP.computeIfAbsent("", k -> k); }
  void array(int i) { TABLE[i] += 2L; }
  void field() { BOX.value = ""; }
  void held() { LIST.get().add(""); }
  Object threadLocal() { return LOCAL.get(); }
  Object applied() { return FUNCTION.apply(""); }
  Object getter() { return BOX.getValue(); }
  void passed() { Helper.fill(MAP); }
  static Map<String, Object> map() { return MAP; }
  void throughGetter() { map().put("", ""); }
  List<String> list() { List<String> list = LIST.get(); return list; }
  void throughHolder() { list().add(""); }
  void copied(long[] from) { System.arraycopy(from, 0, TABLE, 0, 1); }
  class In { void put() { MAP.put("", ""); } void set() { secret = new Object(); } }

  int counter() { assert count > 0; count++; count += 2; return ++count; }
  Object reads(String k) { return MAP.containsKey(k) ? MAP.get(k) : BOXES.get(k).getValue(); }
  void copiesOut(long[] to) { System.arraycopy(TABLE, 0, to, 0, 1); to[0] = TABLE[1]; }
  void fillsItsOwn(List<Object> list) { list.add(MAP.get("")); list.add(BOX); }
  boolean matches() { return PATTERN.matcher(Color.RED.getLabel()).find(); }
  int size(Map<String, Object> map) { return map.size(); }
  int passedToReader() { System.out.append("x"); return size(MAP); }
}"#;

#[test]
fn lazy_statics_and_memos_are_fills_and_reads_are_not() {
    for release in [8, 17] {
        let compiled = &compile(release, &[SAMPLE.into()])[0];
        let fills = |class| {
            let describe = |fill: &tsr_bytecode::Fill| {
                let fields: Vec<_> = fill.fields.iter().map(|field| field.name.as_str()).collect();
                let name = fill.member.split('(').next().unwrap();
                let always = if fill.always { " always" } else { "" };
                let (stores, calls) = (fill.stores.join(","), fill.calls.join(","));
                format!("{name} {} [{stores}] [{calls}]{always}", fields.join(","))
            };
            let all = compiled.get(class).0.fills.iter();
            all.filter(|fill| !fill.member.starts_with("access$")).map(describe).collect::<Vec<_>>()
        };
        let expected = [
            "lazy instance [instance] []",
            "memo MAP [put] []",
            "either MAP,OTHER [put] []",
            "computed MAP [] [computeIfAbsent]",
            "array TABLE [] [] always",
            "field BOX [] [] always",
            "held LIST [add] []",
            "threadLocal LOCAL [] [get]",
            "applied FUNCTION [] [apply]",
            "getter BOX [] [getValue]",
            "passed MAP [] [fill]",
            "throughGetter MAP [put] []",
            "throughHolder LIST [add] []",
            "copied TABLE [arraycopy] []",
        ];
        assert_eq!(fills("A"), expected);
        let store = if release == 8 { "access$102" } else { "secret" };
        assert_eq!(fills("A$In"), ["put MAP [put] []".into(), format!("set secret [{store}] []")]);
    }
}
