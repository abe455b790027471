package dev.tsr.it.safety;

/** Where a generated number lives. In each piece of code, {@code #} stands for the new number. */
enum Home {
  SETTER(
      "private static int n; static void set(int v) { n = v; } static int get() { return n; }",
      "Home.set(#)",
      "Home.get()"),
  PUBLIC_FIELD("public static int n;", "Home.n = #", "Home.n"),
  MAP(
      "static final Map<String, Integer> ALL = new HashMap<>();",
      "Home.ALL.put(\"k\", #)",
      "(int) Home.ALL.getOrDefault(\"k\", 0)"),
  ARRAY("static final int[] ALL = new int[4];", "Arrays.fill(Home.ALL, #)", "Home.ALL[2]"),
  ATOMIC(
      "static final java.util.concurrent.atomic.AtomicLong N = new java.util.concurrent.atomic.AtomicLong();",
      "Home.N.set(#)",
      "(int) Home.N.get()"),
  SINGLETON(
      "private static final Home IT = new Home(); private int n; static Home it() { return IT; } void look(int v) { n = v; } int n() { return n; }",
      "Home.it().look(#)",
      "Home.it().n()"),
  LAZY_SINGLETON(
      "private static Home it; int n; static Home it() { if (it == null) { it = new Home(); } return it; }",
      "Home.it().n = #",
      "Home.it().n"),
  HANDED_OUT_LIST(
      "private static final Home IT = new Home(); private final List<Integer> all = new ArrayList<>(List.of(0)); static List<Integer> all() { return IT.all; }",
      "Home.all().set(0, #)",
      "(int) Home.all().get(0)"),
  CACHED_OBJECT(
      "private static final Map<String, int[]> ALL = new HashMap<>(); static int[] of(String key) { return ALL.computeIfAbsent(key, k -> new int[1]); }",
      "Home.of(\"k\")[0] = #",
      "Home.of(\"k\")[0]"),
  REGISTERED_OBJECT(
      "private static final Map<String, Home> ALL = Map.of(\"k\", new Home()); int n; static Home of() { return ALL.get(\"k\"); }",
      "Home.of().n = #",
      "Home.of().n"),
  ENUM(
      "enum Mode { ONLY; private int n; void use(int v) { n = v; } int n() { return n; } }",
      "Home.Mode.valueOf(\"ONLY\").use(#)",
      "Home.Mode.ONLY.n()"),
  THREAD_LOCAL(
      "static final ThreadLocal<Integer> N = ThreadLocal.withInitial(() -> 0);",
      "Home.N.set(#)",
      "(int) Home.N.get()"),
  TEXT(
      "static final StringBuilder N = new StringBuilder(\"0\");",
      "Home.N.replace(0, 9, \"#\")",
      "Integer.parseInt(Home.N.toString())"),
  PROPERTY(
      "static String key() { return Home.class.getName(); }",
      "System.setProperty(Home.key(), \"#\")",
      "(int) Integer.getInteger(Home.key(), 0)"),
  REFLECTION(
      "static int n; static int get() { return n; }",
      "Home.class.getDeclaredField(\"n\").setInt(null, #)",
      "Home.get()"),
  CALLBACK(
      "static java.util.function.IntSupplier source = () -> 0;",
      "Home.source = () -> #",
      "Home.source.getAsInt()"),
  INHERITED_FIELD(
      "static class Base { static int n; } static class Heir extends Base {}",
      "Home.Heir.n = #",
      "Home.Base.n"),
  ALIAS(
      "static class One { static final BitSet N = new BitSet(); } static class Other { static final BitSet N = One.N; }",
      "Home.One.N.clear(); Home.One.N.set(0, #)",
      "Home.Other.N.length()"),
  ZONE(
      "",
      "TimeZone.setDefault(# == 0 ? null : TimeZone.getTimeZone(\"GMT+0:0#\"))",
      "TimeZone.getDefault().getRawOffset() / 60_000 % 15"),
  LOCALE(
      "",
      "Locale.setDefault(Locale.Category.DISPLAY, # == 0 ? Locale.getDefault() : new Locale(\"en\", \"\", \"v\".repeat(#)))",
      "Locale.getDefault(Locale.Category.DISPLAY).getVariant().length()");

  final String members;
  final String read;
  private final String write;

  Home(String members, String write, String read) {
    this.members = members;
    this.write = write;
    this.read = read;
  }

  /** Whether the JVM has only one such place, which two scenes would share. */
  boolean isUnique() {
    return this == ZONE || this == LOCALE;
  }

  String write(int number) {
    return write.replace("#", Integer.toString(number)) + ";";
  }
}
