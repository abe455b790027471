package dev.tsr.gradle;

import dev.tsr.bridge.Steps;
import java.io.File;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.gradle.StartParameter;
import org.gradle.api.invocation.Gradle;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** {@code tsrReplay}. It replays the whole build once, however many projects have the task. */
@UntrackedTask(because = "it goes by the git history")
public abstract class ReplayTask extends TsrTask {
  /** How to start another build like this one. */
  @Internal
  protected abstract ListProperty<String> getCommand();

  /** This Gradle, with the options of this build that bear on what is built. */
  static List<String> command(Gradle gradle) {
    StartParameter start = gradle.getStartParameter();
    String launcher = File.separatorChar == '/' ? "bin/gradle" : "bin/gradle.bat";
    List<String> command = new ArrayList<>();
    command.add(new File(gradle.getGradleHomeDir(), launcher).getPath());
    command.add("--gradle-user-home=" + gradle.getGradleUserHomeDir());
    if (start.isOffline()) {
      command.add("--offline");
    }
    start.getInitScripts().forEach(script -> command.add("--init-script=" + script));
    addProperties(command, "-P", start.getProjectProperties());
    addProperties(command, "-D", start.getSystemPropertiesArgs());
    return command;
  }

  /** Builds each commit, and prints what tsr would have saved. */
  @TaskAction
  public void replay() throws URISyntaxException {
    if (finishesLast()) {
      new Steps(new GradleLog())
          .replay(
              getFacts().get().describe(JavaPlugin.TEST_TASK_NAME),
              getCommand().get(),
              Arrays.asList(jarOf(TsrPlugin.class), jarOf(Steps.class)));
    }
  }

  private static void addProperties(List<String> command, String flag, Map<String, String> all) {
    all.forEach(
        (name, value) -> {
          if (!name.startsWith("tsr.")) {
            command.add(flag + name + "=" + value);
          }
        });
  }

  private static File jarOf(Class<?> type) throws URISyntaxException {
    return new File(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
