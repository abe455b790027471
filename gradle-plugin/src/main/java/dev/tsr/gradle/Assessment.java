package dev.tsr.gradle;

import dev.tsr.bridge.ClassPathEntry;
import dev.tsr.bridge.Run;
import dev.tsr.bridge.TestExecution;
import dev.tsr.bridge.assess.Artifacts;
import dev.tsr.bridge.assess.Assessor;
import java.io.File;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.component.ModuleComponentIdentifier;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.tasks.testing.Test;

/**
 * The work of {@code tsrAssess} inside one test task.
 *
 * <p>It also runs test classes that other reducers wrote. Gradle fixes a class path when its task
 * starts, so an empty folder goes in front of it beforehand, and those classes are copied there.
 */
public abstract class Assessment {
  private FileCollection pit;
  private FileCollection engines;
  private FileCollection overlay;

  /** For Gradle, which makes the instance. */
  @Inject
  public Assessment() {}

  /** Gradle's file operations. */
  @Inject
  protected abstract FileSystemOperations getFiles();

  static Assessment prepare(Project project, Test test) {
    TestExecution execution = new TestExecution();
    execution.tool = ProjectFacts.TOOL;
    execution.java = Integer.parseInt(test.getJavaVersion().getMajorVersion());
    for (ModuleComponentIdentifier module : TestSources.modules(project, test)) {
      String id = module.getGroup() + ":" + module.getModule();
      execution.classPath.add(ClassPathEntry.dependency(new File(id), id, module.getVersion()));
    }
    Artifacts artifacts = Assessor.artifacts(execution);

    Assessment assessment = project.getObjects().newInstance(Assessment.class);
    assessment.pit = resolve(project, artifacts.pit());
    assessment.engines = resolve(project, artifacts.engines());
    assessment.overlay =
        project.files(project.getLayout().getBuildDirectory().dir("tsr/overlay/" + test.getName()));
    test.setClasspath(assessment.overlay.plus(test.getClasspath()));
    test.setTestClassesDirs(assessment.overlay.plus(test.getTestClassesDirs()));
    return assessment;
  }

  private static FileCollection resolve(Project project, List<String> coordinates) {
    return project
        .getConfigurations()
        .detachedConfiguration(
            coordinates.stream().map(project.getDependencies()::create).toArray(Dependency[]::new));
  }

  /** The task's class path as the user set it. */
  FileCollection ownClassPath(Test test) {
    getFiles().delete(spec -> spec.delete(overlay));
    return test.getClasspath().minus(overlay);
  }

  void run(TestRunner runner, TestExecution execution) {
    Assessor.begin(execution, pit.getFiles(), engines.getFiles(), new GradleLog())
        .finish(
            (run, classes) ->
                classes == null ? runner.runForGoal(run, null) : runOn(classes, runner, run));
  }

  private long runOn(File classes, TestRunner runner, Run run) {
    getFiles().sync(spec -> spec.from(classes).into(overlay.getSingleFile()));
    try {
      return runner.runForGoal(run, overlay.getSingleFile());
    } finally {
      getFiles().delete(spec -> spec.delete(overlay));
    }
  }
}
