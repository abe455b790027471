package dev.tsr.bridge;

import com.google.gson.Gson;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;

/**
 * The facts about one Surefire or Failsafe execution, or one Gradle test task. A plugin fills the
 * fields, and the engine decides what follows from them. Paths are absolute.
 */
public final class TestExecution {
  /** {@code maven} or {@code gradle}. */
  public String tool;

  /** The module's name, for messages. */
  public String module;

  public String rootDir;
  public String moduleDir;
  public String buildDir;

  /** The execution's id or the task's name. */
  public String name;

  /** Whether this is {@code default-test} or {@code test}. */
  public boolean isDefault;

  public boolean failsafe;

  /** The plugin's block, keyed as {@code skipVerify}. Lists are joined with commas. */
  public final TreeMap<String, String> block = new TreeMap<>();

  /** The goals or tasks of this build. */
  public final ArrayList<String> requested = new ArrayList<>();

  /** The tasks that Gradle will run in this project, each with its class and superclasses. */
  public final TreeMap<String, List<String>> plannedTasks = new TreeMap<>();

  /** Whether the build picks tests by name, as {@code -Dtest} and {@code --tests} do. */
  public boolean namesTests;

  public boolean skipped;

  /** Whether the tests run in the build's own JVM. */
  public boolean inProcess;

  /** The test class path, in order. */
  public final ArrayList<ClassPathEntry> classPath = new ArrayList<>();

  /** The test JVM's major version. */
  public int java;

  public String javaExecutable;

  /** The user's own arguments for the test JVM, system properties included. */
  public final ArrayList<String> jvmArguments = new ArrayList<>();

  /** Where the test JVM runs; null means the module's folder. */
  public String workingDir;

  /** The variables that the build sets for the test JVM. */
  public final TreeMap<String, String> testEnvironment = new TreeMap<>();

  /** The test JVM's whole environment. It holds secrets, so it is never logged or stored. */
  public final TreeMap<String, String> variables = new TreeMap<>();

  /** System properties that the test JVM gets after it starts, so that they beat its arguments. */
  public final TreeMap<String, String> testProperties = new TreeMap<>();

  /** The other settings that are set and can change an outcome. */
  public final TreeMap<String, String> runnerSettings = new TreeMap<>();

  /** Whether the build tool stops running tests after a failure. */
  public boolean failsFast;

  /** The tag, include and exclude filters that are set, free of absolute paths. */
  public final TreeMap<String, String> filters = new TreeMap<>();

  /** Whether the POM lacks the plugin as an extension, so that no build trims by itself. */
  public boolean notInstalled;

  /** Null under Gradle. */
  public String surefireVersion;

  /** Files that hold filters, each with the name of its parameter, such as {@code excludesFile}. */
  public final TreeMap<String, String> filterFiles = new TreeMap<>();

  /** The class files, relative to their folders, that the build does not search for tests. */
  public final ArrayList<String> unsearchedFiles = new ArrayList<>();

  /** How far the test JVM's zone is ahead of UTC now. */
  public int zoneOffsetMillis;

  /** Where the JUnit XML reports go. */
  public String reportsDir;

  public final ArrayList<String> sourceDirs = new ArrayList<>();
  public final ArrayList<String> testSourceDirs = new ArrayList<>();

  /** What Maven's JVM was started with. It may hold secrets, so it is never logged or stored. */
  public String launcherArguments;

  /** Maven's {@code .mvn} folder. */
  public String configDir;

  /** The version of Maven's build cache extension, or null. */
  public String buildCache;

  private final TreeMap<String, String> jvmProperties = new TreeMap<>();
  private final TreeMap<String, String> commandLine = new TreeMap<>();
  private final TreeMap<String, String> environment = new TreeMap<>();
  private final TreeMap<String, String> machine = machine();

  /** Takes the {@code tsr.*} properties of the command line. */
  public void addCommandLine(Map<?, ?> properties) {
    copy(properties, "tsr.", commandLine);
  }

  /** Takes the {@code tsr.*} properties of the build's own JVM. */
  public void addJvmProperties(Map<?, ?> properties) {
    copy(properties, "tsr.", jvmProperties);
  }

  /** Takes the {@code TSR_*} and {@code MAVEN_*} variables of the environment. */
  public void addEnvironment(Map<?, ?> variables) {
    copy(variables, "TSR_", environment);
    copy(variables, "MAVEN_", environment);
  }

  /** A form that can pass between class loaders. */
  public String toJson() {
    return new Gson().toJson(this);
  }

  public static TestExecution fromJson(String json) {
    return new Gson().fromJson(json, TestExecution.class);
  }

  /** What a test JVM takes from the machine, as the build's own JVM found it. */
  private static TreeMap<String, String> machine() {
    TreeMap<String, String> machine = new TreeMap<>();
    machine.put("os", System.getProperty("os.name"));
    machine.put("arch", System.getProperty("os.arch"));
    machine.put("locale", Locale.getDefault().toString());
    machine.put("zone", TimeZone.getDefault().getID());
    machine.put("charset", Charset.defaultCharset().name());
    return machine;
  }

  private static void copy(Map<?, ?> from, String prefix, Map<String, String> to) {
    from.forEach(
        (key, value) -> {
          if (key.toString().startsWith(prefix)) {
            to.put(key.toString(), String.valueOf(value));
          }
        });
  }
}
