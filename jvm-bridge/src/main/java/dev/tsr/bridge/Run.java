package dev.tsr.bridge;

import dev.tsr.bridge.jni.Bundled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A run of the user's test execution that the engine asks for. */
public final class Run {
  private String options;
  private String tools;
  private String jacoco;
  private boolean observed;
  private boolean partial;
  private boolean mayRepeat;
  private String gateAdvice;
  private String excludesFile;
  private String[] excludedClasses;
  private String excludePattern;
  private String agent;

  private Run() {}

  /** The one argument to add to the test JVM, not quoted. */
  public String jvmArgument() {
    return "-javaagent:" + agent + "=" + options;
  }

  /** Whether probes are recorded, so that tests must not overlap within a JVM. */
  public boolean serial() {
    return jacoco != null;
  }

  /** Whether {@link Step#after} must follow the run. Such a run is never served from a cache. */
  public boolean observed() {
    return observed;
  }

  /** Whether tests are left out, so that finding none is no failure. */
  public boolean partial() {
    return partial;
  }

  /**
   * Whether {@link Step#conclude} may order a wider run, whose reports and verdict then take the
   * place of this one's. So a failure must not end the build before that.
   */
  public boolean mayRepeat() {
    return mayRepeat;
  }

  /** What to print if a coverage gate fails after this run. */
  public Optional<String> gateAdvice() {
    return Optional.ofNullable(gateAdvice);
  }

  /** What must take the place of Surefire's excludes file, because that is tsr's selector. */
  public Optional<String> excludesFile() {
    return Optional.ofNullable(excludesFile);
  }

  /** Top-level classes whose tests are all left out, so that neither they nor theirs need load. */
  public List<String> excludedClasses() {
    return excludedClasses == null ? Collections.emptyList() : Arrays.asList(excludedClasses);
  }

  /** The same classes, as one of Surefire's excludes. */
  public Optional<String> excludePattern() {
    return Optional.ofNullable(excludePattern);
  }

  void unpackAgents() throws IOException {
    Path folder = Paths.get(tools);
    // The JVM ends an agent's path at the first `=`, which CI workspaces do hold.
    if (tools.contains("=")) {
      Path jar = Bundled.extractAgent(Files.createTempDirectory("tsr-agent"));
      jar.getParent().toFile().deleteOnExit();
      jar.toFile().deleteOnExit();
      agent = jar.toString();
    } else {
      agent = Bundled.extractAgent(folder).toString();
    }
    if (serial()) {
      Files.move(
          Bundled.extractJacoco(folder), Paths.get(jacoco), StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
