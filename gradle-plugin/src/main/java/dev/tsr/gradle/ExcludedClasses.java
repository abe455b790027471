package dev.tsr.gradle;

import java.io.File;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.gradle.api.file.FileTreeElement;
import org.gradle.api.specs.Spec;

/**
 * The class files that a test task passes over. It is empty until the task starts, so that the
 * task's inputs are whole, and a task with nothing to run still clears its old results.
 */
final class ExcludedClasses implements Spec<FileTreeElement> {
  private static final String ENDING = ".class";

  private final Set<String> topLevel = new HashSet<>();
  private boolean all;
  private File only;

  void set(Collection<String> names) {
    all = false;
    topLevel.clear();
    topLevel.addAll(names);
  }

  void setAll() {
    all = true;
  }

  /** Passes over whatever is not in this folder, unless that is null. */
  void keepOnly(File folder) {
    only = folder;
  }

  @Override
  public boolean isSatisfiedBy(FileTreeElement file) {
    if (only != null && !file.getFile().toPath().startsWith(only.toPath())) {
      return true;
    }
    if (all || topLevel.isEmpty()) {
      return all;
    }
    String path = file.getPath();
    if (!path.endsWith(ENDING)) {
      return false;
    }
    String name = path.substring(0, path.length() - ENDING.length()).replace('/', '.');
    for (int end = name.length(); end > 0; end = name.lastIndexOf('$', end - 1)) {
      if (topLevel.contains(name.substring(0, end))) {
        return true;
      }
    }
    return false;
  }
}
