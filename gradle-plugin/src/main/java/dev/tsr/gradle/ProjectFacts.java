package dev.tsr.gradle;

import static java.util.stream.Collectors.joining;

import dev.tsr.bridge.TestExecution;
import java.io.File;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.StartParameter;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.plugins.ExtraPropertiesExtension;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;

/** A project's folders and settings as plain values, which the configuration cache can store. */
public final class ProjectFacts implements Serializable {
  static final String TOOL = "gradle";

  private static final long serialVersionUID = 1L;

  private final String module;
  private final File rootDir;
  private final File moduleDir;
  private final File buildDir;
  private final ArrayList<String> requested;
  private final ArrayList<String> typedProperties;
  private final TreeMap<String, String> block = new TreeMap<>();
  private final TreeMap<String, String> commandLine = new TreeMap<>();

  ProjectFacts(Project project, TsrExtension tsr) {
    module = project.getPath().equals(":") ? project.getName() : project.getPath();
    rootDir = project.getRootDir();
    moduleDir = project.getProjectDir();
    buildDir = project.getLayout().getBuildDirectory().get().getAsFile();
    requested = new ArrayList<>(Invocation.arguments(project));
    StartParameter start = Invocation.outermost(project).getStartParameter();
    typedProperties = new ArrayList<>(start.getSystemPropertiesArgs().keySet());
    start.getProjectProperties().entrySet().stream()
        .filter(property -> property.getKey().startsWith("tsr."))
        .forEach(property -> commandLine.put(property.getKey(), property.getValue()));

    for (Method getter : TsrExtension.class.getMethods()) {
      String name =
          Character.toLowerCase(getter.getName().charAt(3)) + getter.getName().substring(4);
      // An entry of gradle.properties is no command line, so it ranks just above the block.
      Object property = property(project, "tsr." + name);
      Object value =
          property == null
              ? ((Provider<?>) InvokerHelper.invokeMethod(tsr, getter.getName(), null)).getOrNull()
              : property;
      if (value instanceof List) {
        block.put(name, ((List<?>) value).stream().map(String::valueOf).collect(joining(",")));
      } else if (value != null) {
        block.put(
            name,
            (value instanceof Directory ? ((Directory) value).getAsFile() : value).toString());
      }
    }
  }

  /** Gradle's providers don't see a subproject's own gradle.properties. */
  private static Object property(Project project, String name) {
    ExtraPropertiesExtension own = project.getExtensions().getExtraProperties();
    Object shared = project.getProviders().gradleProperty(name).getOrNull();
    return own.has(name) ? own.get(name) : shared;
  }

  /**
   * A test task's names, folders and settings. This reads the whole environment, so calling it
   * while the build is configured would make all of that an input of the configuration cache.
   */
  TestExecution describe(String task) {
    TestExecution execution = new TestExecution();
    execution.tool = TOOL;
    execution.module = module;
    execution.rootDir = rootDir.getPath();
    execution.moduleDir = moduleDir.getPath();
    execution.buildDir = buildDir.getPath();
    execution.name = task;
    execution.isDefault = task.equals(JavaPlugin.TEST_TASK_NAME);
    execution.requested.addAll(requested);
    execution.block.putAll(block);
    execution.addEnvironment(System.getenv());
    execution.addJvmProperties(System.getProperties());
    // People who come from Maven type -D. Its values are not those of the configuration cache.
    Map<Object, Object> typed = new HashMap<>(System.getProperties());
    typed.keySet().retainAll(typedProperties);
    execution.addCommandLine(typed);
    execution.addCommandLine(commandLine);
    return execution;
  }
}
