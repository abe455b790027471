package dev.tsr.it.safety;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A generated package whose tests pass one number to each other. Each may check it, and then calls
 * a method of its own that may change it. They pass in the order of their names.
 *
 * @param setUps for each test class, what its set-up does to the number
 */
record Scene(String name, Home home, List<Actor> actors, Map<Character, SetUp> setUps) {
  private static final int ACTORS = 5;
  private static final int NUMBERS = 3;
  private static final int NOTHING = -1;

  /**
   * @param checked the number that it expects, unless that is {@link #NOTHING}
   * @param written the same for the number that it leaves
   * @param noise changes its code, and nothing else
   */
  record Actor(int number, char className, char methodName, int checked, int written, int noise) {}

  enum SetUp {
    NONE(""),
    BEFORE_EACH("@BeforeEach void reset()"),
    BEFORE_ALL("@BeforeAll static void reset()"),
    AFTER_EACH("@AfterEach void reset()"),
    AFTER_ALL("@AfterAll static void reset()");

    final String method;

    SetUp(String method) {
      this.method = method;
    }
  }

  static Scene random(String name, Home home, Random random) {
    Map<Character, SetUp> setUps = new TreeMap<>();
    for (char letter : "BDF".toCharArray()) {
      setUps.put(
          letter,
          random.nextBoolean()
              ? SetUp.NONE
              : SetUp.values()[random.nextInt(SetUp.values().length)]);
    }
    List<Actor> actors = new ArrayList<>();
    for (int i = 0; i < ACTORS; i++) {
      int written = random.nextInt(5) < 2 ? random.nextInt(NUMBERS) : NOTHING;
      int checked = random.nextInt(5) < 3 ? 0 : NOTHING;
      actors.add(
          new Actor(i, "BDF".charAt(random.nextInt(3)), letter(random), checked, written, 0));
    }
    return new Scene(name, home, actors, setUps).passing();
  }

  /** The same, with each check expecting what it gets. */
  private Scene passing() {
    List<Actor> passing = new ArrayList<>();
    int number = 0;
    char inClass = 0;
    for (Actor it : inOrder()) {
      SetUp setUp = setUps.get(it.className);
      boolean isFirst = inClass != it.className;
      boolean isReset =
          setUp == SetUp.BEFORE_EACH
              || isFirst && (setUp == SetUp.BEFORE_ALL || setUps.get(inClass) == SetUp.AFTER_ALL);
      number = isReset ? 0 : number;
      passing.add(
          new Actor(
              it.number,
              it.className,
              it.methodName,
              it.checked == NOTHING ? NOTHING : number,
              it.written,
              0));
      number = setUp == SetUp.AFTER_EACH ? 0 : it.written == NOTHING ? number : it.written;
      inClass = it.className;
    }
    return new Scene(name, home, passing, setUps);
  }

  /** One test writes something else or nothing, moves, goes or merely changes; or a set-up does. */
  Scene edited(Random random) {
    List<Actor> edited = new ArrayList<>(actors);
    Map<Character, SetUp> changed = new TreeMap<>(setUps);
    Actor it = edited.remove(random.nextInt(edited.size()));
    int other = (it.written + 2 + random.nextInt(NUMBERS)) % (NUMBERS + 1) - 1;
    switch (random.nextInt(8)) {
      case 0, 1, 2 ->
          edited.add(new Actor(it.number, it.className, it.methodName, it.checked, other, 0));
      case 3, 4 ->
          edited.add(
              new Actor(
                  it.number,
                  it.className,
                  it.methodName,
                  it.checked,
                  it.written,
                  1 + random.nextInt(1000)));
      case 5 ->
          edited.add(
              new Actor(
                  it.number,
                  (char) ('A' + random.nextInt(7)),
                  letter(random),
                  it.checked,
                  it.written,
                  0));
      case 6 -> {
        edited.add(it);
        int next =
            setUps.get(it.className).ordinal() + 1 + random.nextInt(SetUp.values().length - 1);
        changed.put(it.className, SetUp.values()[next % SetUp.values().length]);
      }
      default -> {}
    }
    return new Scene(name, home, edited, changed);
  }

  void writeTo(Checkout checkout, Javac javac) {
    Path main = checkout.dir.resolve("src/main/java").resolve(name);
    Path test = checkout.dir.resolve("src/test/java").resolve(name);
    Checkout.files(test).forEach(file -> checkout.write(file, null));
    write(checkout, main, "Home", home.members);
    write(
        checkout,
        main,
        "Steps",
        actors.stream()
            .sorted(Comparator.comparing(Actor::number))
            .map(this::step)
            .collect(Collectors.joining()));
    inOrder().stream()
        .collect(
            Collectors.groupingBy(
                Actor::className, Collectors.mapping(this::test, Collectors.joining())))
        .forEach((letter, tests) -> write(checkout, test, letter + "Test", setUp(letter) + tests));
    javac.rebuild(Path.of(name), checkout);
  }

  private List<Actor> inOrder() {
    return actors.stream()
        .sorted(
            Comparator.comparing(Actor::className)
                .thenComparing(Actor::methodName)
                .thenComparing(Actor::number))
        .toList();
  }

  private String step(Actor it) {
    return "static int step%d() throws Exception { %s return %d; }\n"
        .formatted(it.number, it.written == NOTHING ? "" : home.write(it.written), it.noise);
  }

  private String test(Actor it) {
    String check =
        it.checked == NOTHING
            ? ""
            : "Assertions.assertEquals(" + it.checked + ", " + home.read + ");";
    return "@Test void %c%d() throws Exception { %s Steps.step%2$d(); }\n"
        .formatted(it.methodName, it.number, check);
  }

  private String setUp(char letter) {
    SetUp setUp = setUps.getOrDefault(letter, SetUp.NONE);
    return setUp == SetUp.NONE
        ? ""
        : setUp.method + " throws Exception { " + home.write(0) + " }\n";
  }

  private void write(Checkout checkout, Path folder, String className, String body) {
    String source =
        "package %s;\nimport java.util.*;\nimport org.junit.jupiter.api.*;\nclass %s {\n%s}\n"
            .formatted(name, className, body);
    checkout.write(folder.resolve(className + ".java"), source.getBytes(UTF_8));
  }

  private static char letter(Random random) {
    return (char) ('a' + random.nextInt(26));
  }
}
