package dev.tsr.gradle;

import dev.tsr.bridge.ClassPathEntry;
import dev.tsr.bridge.TestExecution;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.gradle.api.Project;
import org.gradle.api.artifacts.ArtifactCollection;
import org.gradle.api.artifacts.ResolvableDependencies;
import org.gradle.api.artifacts.component.ComponentIdentifier;
import org.gradle.api.artifacts.component.ModuleComponentIdentifier;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.artifacts.result.ResolvedArtifactResult;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.testing.Test;

/** Where a test task's code comes from: a class path is bare files, so this tells whose each is. */
final class TestSources {
  final List<String> testSourceDirs = new ArrayList<>();

  private final Set<File> mainOutput = new HashSet<>();
  private final Set<File> testOutput = new HashSet<>();
  private final List<String> sourceDirs = new ArrayList<>();
  private final List<ArtifactCollection> artifacts = new ArrayList<>();

  TestSources(Project project, Test test) {
    testOutput.addAll(test.getTestClassesDirs().getFiles());
    for (SourceSet sources : sourceSets(project)) {
      if (runs(test, sources)) {
        testOutput.addAll(sources.getOutput().getFiles());
        addCodeFolders(sources, testSourceDirs);
        artifacts.add(
            dependencies(project, sources).artifactView(view -> view.lenient(true)).getArtifacts());
      } else if (sources.getName().equals(SourceSet.TEST_SOURCE_SET_NAME)) {
        testOutput.addAll(sources.getOutput().getFiles());
      } else {
        mainOutput.addAll(sources.getOutput().getFiles());
        if (SourceSet.isMain(sources)) {
          addCodeFolders(sources, sourceDirs);
        }
      }
    }
  }

  /** The outside modules that the tests run with. Finding them builds nothing. */
  static List<ModuleComponentIdentifier> modules(Project project, Test test) {
    return sourceSets(project).stream()
        .filter(sources -> runs(test, sources))
        .map(sources -> dependencies(project, sources).getResolutionResult())
        .flatMap(graph -> graph.getAllComponents().stream())
        .map(ResolvedComponentResult::getId)
        .filter(ModuleComponentIdentifier.class::isInstance)
        .map(ModuleComponentIdentifier.class::cast)
        .collect(Collectors.toList());
  }

  private static Set<SourceSet> sourceSets(Project project) {
    SourceSetContainer all = project.getExtensions().findByType(SourceSetContainer.class);
    return all == null ? Collections.emptySet() : all;
  }

  private static boolean runs(Test test, SourceSet sources) {
    return !Collections.disjoint(
        sources.getOutput().getClassesDirs().getFiles(), test.getTestClassesDirs().getFiles());
  }

  private static ResolvableDependencies dependencies(Project project, SourceSet sources) {
    String configuration = sources.getRuntimeClasspathConfigurationName();
    return project.getConfigurations().getByName(configuration).getIncoming();
  }

  private static void addCodeFolders(SourceSet sources, List<String> folders) {
    Set<File> resources = sources.getResources().getSrcDirs();
    for (File folder : sources.getAllSource().getSrcDirs()) {
      if (!resources.contains(folder) || sources.getJava().getSrcDirs().contains(folder)) {
        folders.add(folder.getPath());
      }
    }
  }

  void describe(Iterable<File> classPath, TestExecution execution) {
    execution.sourceDirs.addAll(sourceDirs);
    execution.testSourceDirs.addAll(testSourceDirs);
    Map<File, ComponentIdentifier> owners = new HashMap<>();
    for (ArtifactCollection collection : artifacts) {
      for (ResolvedArtifactResult artifact : collection) {
        owners.put(artifact.getFile(), artifact.getId().getComponentIdentifier());
      }
    }
    for (File file : classPath) {
      execution.classPath.add(entry(file, owners.get(file), execution));
    }
  }

  private ClassPathEntry entry(File file, ComponentIdentifier owner, TestExecution execution) {
    if (testOutput.contains(file)) {
      return ClassPathEntry.test(file);
    }
    if (mainOutput.contains(file)) {
      return ClassPathEntry.main(file);
    }
    if (owner instanceof ModuleComponentIdentifier) {
      return dependency(file, (ModuleComponentIdentifier) owner);
    }
    boolean built = owner instanceof ProjectComponentIdentifier;
    if (built && file.toPath().startsWith(execution.buildDir)) {
      // Test fixtures and test suites see their own project as jars.
      return file.getName().endsWith("-test-fixtures.jar")
          ? ClassPathEntry.test(file)
          : ClassPathEntry.main(file);
    }
    return built || !file.isFile()
        ? ClassPathEntry.sibling(file)
        : ClassPathEntry.dependency(file, null, null);
  }

  /** Only the file's name tells its classifier. */
  private static ClassPathEntry dependency(File file, ModuleComponentIdentifier module) {
    String id = module.getGroup() + ":" + module.getModule();
    String stem = module.getModule() + "-" + module.getVersion() + "-";
    String name = file.getName();
    if (name.startsWith(stem) && name.lastIndexOf('.') > stem.length()) {
      id += ":" + name.substring(stem.length(), name.lastIndexOf('.'));
    }
    return ClassPathEntry.dependency(file, id, module.getVersion());
  }
}
