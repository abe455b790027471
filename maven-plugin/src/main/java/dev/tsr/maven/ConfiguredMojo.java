package dev.tsr.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tsr.bridge.Ending;
import dev.tsr.bridge.Run;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.maven.plugin.AbstractMojoExecutionException;
import org.apache.maven.plugin.ContextEnabled;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.logging.Log;
import org.codehaus.plexus.util.ReflectionUtils;

/**
 * A mojo of Surefire or Failsafe that is about to run. It lives in another class loader, and not
 * every version has every parameter.
 */
final class ConfiguredMojo {
  private static final String NESTED_CLASSES = "**/*$*";
  private static final String DROPPED_TESTS = "# The dropped tests:";
  private static final String FAILSAFE_HAS_RUN = "failsafe-in-progress";
  private static final Pattern FORK_FAILURE = Pattern.compile("<failureMessage>\\s*[^<\\s]");

  /** What every release has, and tsr cannot do without. */
  private static final String[] NEEDED = {"argLine", "excludes", "failIfNoTests", "skipTests"};

  /** What tsr sets in the releases that have it. */
  private static final String[] IF_DECLARED = {
    "excludesFile", "skipAfterFailureCount", "suiteXmlFiles", "summaryFile"
  };

  private final Mojo mojo;

  ConfiguredMojo(Mojo mojo) {
    this.mojo = mojo;
  }

  /** Refuses a release in which a setting of tsr's would have no effect. */
  void requireSupported(MojoDescriptor descriptor) throws MojoExecutionException {
    List<String> parameters = new ArrayList<>(Arrays.asList(IF_DECLARED));
    parameters.retainAll(descriptor.getParameterMap().keySet());
    Collections.addAll(parameters, NEEDED);
    for (String parameter : parameters) {
      if (field(parameter) == null) {
        throw new MojoExecutionException(
            descriptor.getPluginDescriptor().getId()
                + " has no field "
                + parameter
                + ", which tsr must set; use a release that tsr supports, or upgrade tsr");
      }
    }
  }

  /** Runs the tests now, and returns what the mojo threw, or null. */
  AbstractMojoExecutionException execute() {
    try {
      mojo.execute();
      return null;
    } catch (MojoExecutionException | MojoFailureException e) {
      return e;
    }
  }

  /** Returns how to make the mojo forget the runs that follow, so that it can run anew. */
  Rewind checkpoint() throws MojoExecutionException {
    Map<?, ?> context = ((ContextEnabled) mojo).getPluginContext();
    Set<?> keys = new HashSet<>(context.keySet());
    File summary = (File) get("summaryFile");
    List<String> verdict = lines("summaryFile");
    Map<Field, Object> fields = fields();
    return () -> {
      context.keySet().retainAll(keys);
      try {
        for (Map.Entry<Field, Object> field : fields.entrySet()) {
          field.getKey().set(mojo, field.getValue());
        }
        if (!verdict.isEmpty()) {
          Files.write(summary.toPath(), verdict, ISO_8859_1);
        }
      } catch (IOException e) {
        throw new MojoExecutionException("tsr cannot write " + summary + "; delete it yourself", e);
      } catch (IllegalAccessException e) {
        throw unsupported(e);
      }
    };
  }

  /**
   * All of them, since Surefire keeps what it works out from its parameters, such as its filter.
   */
  private Map<Field, Object> fields() throws MojoExecutionException {
    Map<Field, Object> values = new HashMap<>();
    for (Field field : ReflectionUtils.getFieldsIncludingSuperclasses(mojo.getClass())) {
      if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
        try {
          field.setAccessible(true);
          values.put(field, field.get(mojo));
        } catch (IllegalAccessException e) {
          throw unsupported(e);
        }
      }
    }
    return values;
  }

  interface Rewind {
    void run() throws MojoExecutionException;
  }

  /** Makes Maven's own call of the mojo do nothing, without saying that tests are skipped. */
  void retire() throws MojoExecutionException {
    set("skipTests", true);
    mojo.setLog((Log) mute(Log.class));
    Object console = get("consoleLogger");
    for (Constructor<?> wrapping :
        console == null ? new Constructor<?>[0] : console.getClass().getConstructors()) {
      Class<?>[] parameters = wrapping.getParameterTypes();
      if (parameters.length == 1 && parameters[0].isInterface()) {
        try {
          set("consoleLogger", wrapping.newInstance(mute(parameters[0])));
        } catch (ReflectiveOperationException e) {
          throw unsupported(e);
        }
      }
    }
  }

  private static Object mute(Class<?> logger) {
    return Proxy.newProxyInstance(
        logger.getClassLoader(),
        new Class<?>[] {logger},
        (proxy, method, arguments) -> method.getReturnType() == boolean.class ? false : null);
  }

  void prepare(Run run) throws MojoExecutionException {
    set("argLine", TestJvm.appended((String) get("argLine"), run.jvmArgument()));
    if (run.partial()) {
      allowNoTests();
      forgetLastSummary();
    }
    if (run.serial()) {
      set("skipAfterFailureCount", 0);
    }
    if (run.excludesFile().isPresent()) {
      set("excludesFile", new File(run.excludesFile().get()));
    }
    if (run.excludePattern().isPresent()) {
      exclude(run.excludePattern().get());
    }
  }

  /** Failsafe is left to find no test, since its older releases verify only after a summary. */
  void skipTests() throws MojoExecutionException {
    if (get("summaryFile") == null) {
      set("skipTests", true);
    } else {
      allowNoTests();
      forgetLastSummary();
      set("suiteXmlFiles", new File[0]);
      set("excludes", new ArrayList<>(Collections.singleton("**/*")));
    }
  }

  /**
   * Leaves only the user's own lines of an excludes file that is tsr's selector. This must work
   * without the engine, and without a build folder to write to.
   */
  void liftSelector() throws MojoExecutionException {
    List<String> lines = lines("excludesFile");
    int dropped = lines.indexOf(DROPPED_TESTS);
    if (dropped < 0) {
      return;
    }
    try {
      File own = Files.createTempFile("tsr-excludes", ".txt").toFile();
      own.deleteOnExit();
      Files.write(own.toPath(), lines.subList(0, dropped), ISO_8859_1);
      set("excludesFile", own);
    } catch (IOException e) {
      new MavenLog().warn("tsr: excludesFile is left out, since it cannot be copied: " + e);
      set("excludesFile", null);
    }
  }

  void allowNoTests() throws MojoExecutionException {
    set("failIfNoTests", false);
  }

  /**
   * How the run ended, given what the mojo threw. Failsafe throws nothing: it leaves its verdict in
   * a file, for {@code verify}.
   */
  Ending ending(Throwable failure) throws MojoExecutionException {
    if (failure != null) {
      return isAboutTestsAlone(failure) ? Ending.TESTS_FAILED : Ending.BROKE_OFF;
    }
    String summary = String.join("\n", lines("summaryFile"));
    if (summary.contains("timeout=\"true\"") || FORK_FAILURE.matcher(summary).find()) {
      return Ending.BROKE_OFF;
    }
    return summary.contains("result=\"255\"") ? Ending.TESTS_FAILED : Ending.PASSED;
  }

  /** Surefire gives a fork's mishap as the cause of its failure, and a time-out in its message. */
  private static boolean isAboutTestsAlone(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return root instanceof MojoFailureException
        && !String.valueOf(root.getMessage()).contains("There was a timeout");
  }

  /** If Failsafe runs no test, it leaves the verdict of an earlier build for {@code verify}. */
  private void forgetLastSummary() throws MojoExecutionException {
    File summary = (File) get("summaryFile");
    boolean ranBefore = ((ContextEnabled) mojo).getPluginContext().containsKey(FAILSAFE_HAS_RUN);
    if (summary != null && !ranBefore && summary.exists() && !summary.delete()) {
      throw new MojoExecutionException("tsr cannot delete " + summary + "; delete it yourself");
    }
  }

  /** Any exclude cancels Surefire's default one, so that is put back unless the user has theirs. */
  private void exclude(String pattern) throws MojoExecutionException {
    List<?> own = (List<?>) get("excludes");
    List<Object> excludes = own == null ? new ArrayList<>() : new ArrayList<>(own);
    if (excludes.isEmpty()
        && lines("excludesFile").stream().allMatch(line -> line.trim().matches("(#.*)?"))) {
      excludes.add(NESTED_CLASSES);
    }
    excludes.add(pattern);
    set("excludes", excludes);
  }

  /** A file that cannot be read is for Surefire to complain of. */
  private List<String> lines(String parameter) throws MojoExecutionException {
    File file = (File) get(parameter);
    try {
      return file == null ? Collections.emptyList() : Files.readAllLines(file.toPath(), ISO_8859_1);
    } catch (IOException e) {
      return Collections.emptyList();
    }
  }

  private Object get(String parameter) throws MojoExecutionException {
    try {
      Field field = field(parameter);
      return field == null ? null : field.get(mojo);
    } catch (IllegalAccessException e) {
      throw unsupported(e);
    }
  }

  private void set(String parameter, Object value) throws MojoExecutionException {
    try {
      Field field = field(parameter);
      if (field != null) {

        field.set(mojo, value);
      }
    } catch (IllegalAccessException e) {
      throw unsupported(e);
    }
  }

  private Field field(String parameter) {
    Field field = ReflectionUtils.getFieldByNameIncludingSuperclasses(parameter, mojo.getClass());
    if (field != null) {
      field.setAccessible(true);
    }
    return field;
  }

  private static MojoExecutionException unsupported(Exception cause) {
    return new MojoExecutionException(
        "tsr cannot configure this version of Surefire; pass -Dtsr.skip", cause);
  }
}
