use tsr_bytecode::{Keeps, MethodLinks, Step, Use};

use crate::javac::{Compiled, compile};

pub const SAMPLE: &str = r#"
import java.time.*;
import java.util.concurrent.atomic.*;
public class A {
  static A instance;
  static int count;
  static long since;
  Object part;
  static final Map<String, Object> MAP = new HashMap<>();
  static final long[] TABLE = new long[4];
  static final AtomicLong CALLS = new AtomicLong();

  static A lazy() { if (instance == null) instance = new A(); return instance; }
  Object lazyPart() { Object it = part; if (it == null) part = it = new Object(); return it; }
  static Object computed(String k) { return MAP.computeIfAbsent(k, key -> k + key); }
  static Object looked(String k, int n) {
    String key = k + n;
    synchronized (MAP) { if (!MAP.containsKey(key)) MAP.put(key, n * 2L); return MAP.get(key); }
  }
  static A firstWins(A given) { if (instance == null) instance = given; return instance; }
  static Object valueWins(String k, int n) { return MAP.computeIfAbsent(k, key -> n); }
  static Object interned(String k) { if (MAP.get(k) == null) MAP.put(k, k); return MAP.get(k); }
  static Object tallied(String k) { Object old = MAP.get(k); MAP.put(k, old + "+"); return old; }
  static int wraps() { if (count > 9) count = 0; return ++count; }

  void counts() { count += 2; CALLS.incrementAndGet(); MAP.put("", 1L); TABLE[1] = 2; }
  long next() { return CALLS.incrementAndGet(); }
  void resets(boolean b) { MAP.clear(); CALLS.set(0); if (b) instance = null; count = 0; }
  void passes(List<Object> list) { list.add(MAP); }

  boolean today() { return LocalDate.now().getYear() > 2000; }
  Object legacy() { return new Date(); }
  void keeps() { since = System.currentTimeMillis(); }
  boolean expired(long limit) { return System.currentTimeMillis() - limit > 0; }
  java.util.function.Supplier<Instant> referred() { return Instant::now; }
  String named(StringBuilder b) { b.append(System.currentTimeMillis()); return b.toString(); }
  long either(boolean b) { return b ? System.currentTimeMillis() : 0; }
  Object given(Clock clock) { return LocalDate.now(clock); }
  Object fixed() { return new Date(7); }
  long stopwatch() { long start = System.currentTimeMillis(); next(); return System.currentTimeMillis() - start; }
  void deadline() { long end = System.currentTimeMillis() + 9; while (System.currentTimeMillis() < end) next(); }
  Object measured() { Instant start = Instant.now(); return Duration.between(start, Instant.now()); }
  void logged() { System.out.println("at " + new Date() + Instant.now()); }
}"#;

fn each_release(check: impl Fn(&Compiled)) {
    [8, 17].into_iter().for_each(|release| check(&compile(release, &[SAMPLE.into()])[0]));
}

fn name(member: &str) -> &str {
    member.split('(').next().unwrap()
}

#[test]
fn a_memo_is_a_method_whose_value_no_caller_decides() {
    each_release(|compiled| {
        let describe = |memo: &tsr_bytecode::Memo| match &memo.keeps {
            Keeps::Value(field) => format!("{} in {}", name(&memo.member), field.name),
            Keeps::Map(field) => format!("{} by key in {}", name(&memo.member), field.name),
            other => format!("{other:?}"),
        };
        let memos: Vec<_> = compiled.get("A").0.memos.iter().map(describe).collect();
        assert_eq!(
            memos,
            [
                "lazy in instance",
                "lazyPart in part",
                "computed by key in MAP",
                "looked by key in MAP"
            ]
        );
    });
}

#[test]
fn a_field_is_read_unless_the_code_shows_otherwise() {
    use Use::*;
    each_release(|compiled| {
        let uses = |method: &str| {
            let links = compiled.get("A").1.methods.iter().find(|it| name(&it.member) == method);
            let field = |step: &Step| match step {
                Step::Field { how, is_sure, .. } => Some((*how, *is_sure)),
                Step::Call { .. } => None,
            };
            Vec::from_iter(links.unwrap().steps.iter().filter_map(field))
        };
        assert_eq!(
            uses("counts"),
            [Counts, Assigns, Updates, Updates, Updates].map(|it| (it, true))
        );
        assert_eq!(uses("next"), [(Reads, true), (Updates, true)]);
        assert_eq!(
            uses("resets"),
            [(Empties, true), (Empties, true), (Assigns, false), (Assigns, true)]
        );
        assert_eq!(uses("passes"), [(Reads, true)]);
    });
}

#[test]
fn the_date_counts_unless_the_clock_is_only_a_stopwatch_or_logged() {
    each_release(|compiled| {
        let dated = compiled.get("A").1.methods.iter().filter(|it| it.depends_on_date);
        let names: Vec<_> = dated.map(|it: &MethodLinks| name(&it.member)).collect();
        assert_eq!(names, ["today", "legacy", "keeps", "expired", "referred", "named", "either"]);
    });
}

#[test]
fn a_class_that_needs_preview_features_has_another_header() {
    let mut bytes = compile(17, &["class A {}".into()]).remove(0).files.remove(0);
    let header = |bytes: &[u8]| tsr_bytecode::digest(&[bytes]).remove(0).unwrap().header;
    let plain = header(&bytes);
    bytes[4..6].fill(0xFF);
    assert_ne!(header(&bytes), plain);
}
