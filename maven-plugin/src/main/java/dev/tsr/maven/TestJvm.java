package dev.tsr.maven;

import dev.tsr.bridge.TestExecution;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.cli.CommandLineUtils;

/** Finds the JVM that Surefire forks, and its arguments, by Surefire's own rules. */
final class TestJvm {
  private TestJvm() {}

  static void describe(MavenModule module, Parameters parameters, TestExecution execution)
      throws MojoExecutionException {
    execution.javaExecutable = executable(module, parameters);
    execution.java = majorVersion(new File(execution.javaExecutable).toPath());

    String argLine = parameters.text("argLine");
    Properties properties = module.project.getProperties();
    for (String name : properties.stringPropertyNames()) {
      argLine = argLine.replace("@{" + name + "}", properties.getProperty(name));
    }
    execution.jvmArguments.addAll(split(argLine));
    for (Map.Entry<String, String> set : parameters.map("systemPropertyVariables").entrySet()) {
      execution.jvmArguments.add("-D" + set.getKey() + "=" + set.getValue());
    }
    execution.testEnvironment.putAll(parameters.map("environmentVariables"));
    execution.variables.putAll(System.getenv());
    execution.variables.keySet().removeAll(parameters.list("excludedEnvironmentVariables"));
    execution.variables.putAll(execution.testEnvironment);
    readProperties(module, parameters, execution.testProperties);
    File workingDir = parameters.file("workingDirectory");
    execution.workingDir = workingDir == null ? null : workingDir.getPath();
  }

  /** Surefire splits its argLine at spaces, outside quotes, and knows no escapes. */
  static String appended(String argLine, String argument) {
    return (argLine == null ? "" : argLine + " ") + '"' + argument.replace("\"", "\"'\"'\"") + '"';
  }

  /** Each source overrides those before it. */
  private static void readProperties(
      MavenModule module, Parameters parameters, Map<String, String> properties)
      throws MojoExecutionException {
    properties.putAll(parameters.properties("systemProperties"));
    File file = parameters.file("systemPropertiesFile");
    if (file != null) {
      try {
        copy(load(file.toPath()), properties);
      } catch (IOException | IllegalArgumentException ignored) {
        // Surefire warns of a file that it cannot read, and goes on without it.
      }
    }
    properties.putAll(parameters.map("systemPropertyVariables"));
    if (!parameters.text("promoteUserPropertiesToSystemProperties").equals("false")) {
      copy(module.session.getUserProperties(), properties);
    }
  }

  private static void copy(Properties from, Map<String, String> to) {
    for (String name : from.stringPropertyNames()) {
      to.put(name, from.getProperty(name));
    }
  }

  private static Properties load(Path file) throws IOException {
    Properties properties = new Properties();
    try (InputStream in = Files.newInputStream(file)) {
      properties.load(in);
    }
    return properties;
  }

  private static List<String> split(String argLine) throws MojoExecutionException {
    try {
      return Arrays.asList(CommandLineUtils.translateCommandline(argLine.replaceAll("\\s", " ")));
    } catch (Exception e) {
      throw new MojoExecutionException("Surefire's argLine has an unclosed quote: " + argLine, e);
    }
  }

  private static String executable(MavenModule module, Parameters parameters)
      throws MojoExecutionException {
    if (!parameters.text("jvm").isEmpty()) {
      return new File(parameters.text("jvm")).getAbsolutePath();
    }
    ToolchainManager toolchains = module.lookup(ToolchainManager.class);
    Map<String, String> wanted = parameters.map("jdkToolchain");
    Toolchain toolchain =
        wanted.isEmpty()
            ? toolchains.getToolchainFromBuildContext("jdk", module.session)
            : toolchains.getToolchains(module.session, "jdk", wanted).stream()
                .findFirst()
                .orElse(null);
    String java = toolchain == null ? null : toolchain.findTool("java");
    return java == null ? new File(System.getProperty("java.home"), "bin/java").getPath() : java;
  }

  /** From the JDK's release file, which spares starting it. 0 if there is none. */
  private static int majorVersion(Path java) {
    try {
      Path start = Files.exists(java) ? java.toRealPath() : java;
      for (Path folder = start.getParent(); folder != null; folder = folder.getParent()) {
        if (Files.isRegularFile(folder.resolve("release"))) {
          Properties release = load(folder.resolve("release"));
          return Integer.parseInt(
              release.getProperty("JAVA_VERSION", "0").replaceAll("^\"?(?:1\\.)?(\\d+).*", "$1"));
        }
        // Some builds of Java 8 have no release file, and no later Java has this jar.
        if (Files.isRegularFile(folder.resolve("jre/lib/rt.jar"))) {
          return 8;
        }
      }
      return 0;
    } catch (IOException | NumberFormatException e) {
      return 0;
    }
  }
}
