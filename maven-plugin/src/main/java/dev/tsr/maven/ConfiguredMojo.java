package dev.tsr.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tsr.bridge.Run;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.maven.plugin.ContextEnabled;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.codehaus.plexus.util.ReflectionUtils;

/**
 * A mojo of Surefire or Failsafe that is about to run. It lives in another class loader, and not
 * every version has every parameter.
 */
final class ConfiguredMojo {
  private static final String NESTED_CLASSES = "**/*$*";
  private static final String DROPPED_TESTS = "# The dropped tests:";
  private static final String FAILSAFE_HAS_RUN = "failsafe-in-progress";

  private final Mojo mojo;

  ConfiguredMojo(Mojo mojo) {
    this.mojo = mojo;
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

  /** Failsafe does not fail: it leaves its verdict in a file, for {@code verify}. */
  boolean leftFailure() throws MojoExecutionException {
    for (String line : lines("summaryFile")) {
      if (line.contains("result=\"255\"")) {
        return true;
      }
    }
    return false;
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
