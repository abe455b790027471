package dev.tsr.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.tsr.bridge.ClassPathEntry;
import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Log;
import dev.tsr.bridge.Request;
import dev.tsr.bridge.Run;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import dev.tsr.it.harness.Io;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Builds a checkout as a plugin would: the real engine, and the real agent in a new JVM. */
final class Builds implements Log {
  private final Checkout checkout;
  private final Steps steps = new Steps(this);
  private final List<String> said = new ArrayList<>();
  Duration patience = Duration.ofHours(1);

  /** How often the last build ran tests. */
  int runs;

  Builds(Checkout checkout) {
    this.checkout = checkout;
  }

  /** Which tests a build would skip. Nothing runs, and nothing is learned. */
  Predicate<String> skipped(String... settings) {
    Reply reply = ask(settings);
    if (reply.run == null) {
      return id -> reply.skipsTests;
    }
    String json = Io.get(() -> Files.readString(Path.of(reply.run.options)));
    Options options = new Gson().fromJson(json, Options.class);
    Set<String> classes = new HashSet<>(options.dropClasses);
    classes.addAll(reply.run.excludedClasses);
    return id -> options.drop.contains(id) || classes.contains(id.split("[$#]")[0]);
  }

  /** The recorded time of the tests that a build would run. */
  double expectedMillis(String... settings) {
    Totals totals = ask(settings).outcome;
    return totals.fullMillis - totals.savedMillis;
  }

  private Reply ask(String... settings) {
    TestExecution execution = execution(settings);
    execution.addCommandLine(Map.of("tsr.readOnly", "true"));
    Reply reply = new Request("step", execution).with("goal", "test").send(Reply.class);
    reply.messages.forEach(message -> said.add(message.text));
    // An engine that gives up misses nothing, and would pass every check.
    assertThat(said()).doesNotContain("all tests run:");
    return reply;
  }

  /** The outcome of its last run, which is the one that a build reports. */
  Outcome test(String... settings) {
    runs = 0;
    Step step = steps.begin(Goal.TEST, execution(settings));
    if (step.skipsTests()) {
      return Outcome.NOTHING;
    }
    if (step.run().isEmpty()) {
      return withoutTsr();
    }
    Outcome outcome = Outcome.NOTHING;
    for (; step.run().isPresent(); runs++) {
      outcome = run(step.run().get());
      if (!step.run().get().observed()) {
        break;
      }
      step = step.conclude(1000, outcome.ending());
    }
    assertThat(said()).doesNotContain("all tests run:", "nothing was learned", "learns nothing");
    return outcome;
  }

  void reduce(String... settings) {
    steps
        .begin(Goal.REDUCE, execution(settings))
        .finish((run, classes) -> run(run).ended() ? 1000 : -1);
  }

  Outcome withoutTsr() {
    return run(List.of(), checkout.testClasses());
  }

  /** What tsr printed in the last build. */
  String said() {
    return String.join("\n", said);
  }

  @Override
  public void info(String message) {
    said.add(message);
  }

  @Override
  public void warn(String message) {
    said.add(message);
  }

  private Outcome run(Run run) {
    List<String> classes = new ArrayList<>(checkout.testClasses());
    classes.removeAll(run.excludedClasses());
    return run(List.of(run.jvmArgument()), classes);
  }

  private Outcome run(List<String> agent, List<String> classes) {
    try (TestJvm jvm = new TestJvm(checkout, checkout.classPath(), agent)) {
      return jvm.run(List.of(), classes, patience);
    }
  }

  /** Each setting is {@code name=value}. */
  private TestExecution execution(String... settings) {
    said.clear();
    Setup setup = checkout.setup();
    TestExecution execution = new TestExecution();
    execution.tool = "maven";
    execution.module = checkout.dir.getFileName().toString();
    execution.rootDir = checkout.dir.toString();
    execution.moduleDir = checkout.dir.toString();
    execution.buildDir = checkout.dir.resolve("target").toString();
    execution.name = "default-test";
    execution.isDefault = true;
    execution.surefireVersion = "3.5.6";
    execution.requested.add("test");
    execution.zoneOffsetMillis =
        TimeZone.getDefault().getOffset(System.currentTimeMillis())
            + (int) Duration.ofDays(checkout.daysAhead).toMillis();
    execution.java = Runtime.version().feature();
    execution.javaExecutable = TestJvm.JAVA.toString();
    execution.jvmArguments.addAll(setup.flags());
    execution.testEnvironment.putAll(setup.variables());
    execution.variables.putAll(System.getenv());
    execution.variables.putAll(setup.variables());
    execution.classPath.add(ClassPathEntry.test(checkout.output("test").toFile()));
    File main = checkout.main().toFile();
    execution.classPath.add(
        checkout.isMainALibrary
            ? ClassPathEntry.dependency(main, "jars:main", "1")
            : ClassPathEntry.main(main));
    checkout
        .siblings()
        .forEach(folder -> execution.classPath.add(ClassPathEntry.sibling(folder.toFile())));
    Stream.concat(setup.jars().values().stream(), checkout.libraries().stream())
        .forEach(
            jar ->
                execution.classPath.add(
                    ClassPathEntry.dependency(jar.toFile(), "jars:" + jar.getFileName(), "1")));
    execution.block.putAll(setup.settings());
    execution.block.put("dir", checkout.scratch.resolve("tsr").toString());
    for (String setting : settings) {
      execution.block.put(setting.split("=")[0], setting.split("=", 2)[1]);
    }
    return execution;
  }

  /** The engine's, as it comes: a step would also unpack the agent. */
  private static final class Reply {
    List<Message> messages;
    boolean skipsTests;
    Order run;
    Totals outcome;
  }

  private static final class Totals {
    double fullMillis;
    double savedMillis;
  }

  private static final class Message {
    String text;
  }

  private static final class Order {
    String options;
    List<String> excludedClasses;
  }

  /** The agent's. */
  private static final class Options {
    Set<String> drop = Set.of();
    Set<String> dropClasses = Set.of();
  }
}
