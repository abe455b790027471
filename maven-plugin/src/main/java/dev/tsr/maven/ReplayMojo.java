package dev.tsr.maven;

import dev.tsr.bridge.Steps;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Builds the last commits with and without tsr, in a clone, and says what tsr would have saved. */
@Mojo(name = "replay", aggregator = true, threadSafe = true)
public final class ReplayMojo extends TsrMojo {
  /** How many of the last commits are replayed. The default is 20. */
  @Parameter(property = "tsr.commits")
  private String commits;

  @Override
  void run(Steps steps) {
    File jar = goal.getMojoDescriptor().getPluginDescriptor().getPluginArtifact().getFile();
    steps.replay(lifecycle(project).module().describe(), command(), Collections.singleton(jar));
  }

  /** This Maven, with the options of this build that bear on what is built. */
  private List<String> command() {
    MavenExecutionRequest request = session.getRequest();
    File home = new File(session.getSystemProperties().getProperty("maven.home"));
    List<String> command = new ArrayList<>();
    command.add(new File(home, File.separatorChar == '/' ? "bin/mvn" : "bin/mvn.cmd").getPath());
    command.add("-Dmaven.repo.local=" + session.getLocalRepository().getBasedir());
    if (request.isOffline()) {
      command.add("--offline");
    }
    addFile(command, "--settings", request.getUserSettingsFile());
    addFile(command, "--global-settings", request.getGlobalSettingsFile());
    addFile(command, "--toolchains", request.getUserToolchainsFile());
    request.getActiveProfiles().forEach(profile -> command.add("-P" + profile));
    request.getInactiveProfiles().forEach(profile -> command.add("-P-" + profile));
    request.getSelectedProjects().forEach(module -> Collections.addAll(command, "-pl", module));
    if (!request.getSelectedProjects().isEmpty()) {
      command.add("--also-make");
    }
    session
        .getUserProperties()
        .forEach(
            (name, value) -> {
              if (!name.toString().matches("tsr\\..*|maven\\.repo\\.local")) {
                command.add("-D" + name + "=" + value);
              }
            });
    return command;
  }

  private static void addFile(List<String> command, String option, File file) {
    if (file != null && file.isFile()) {
      command.addAll(Arrays.asList(option, file.getAbsolutePath()));
    }
  }
}
