package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.LibraryUse;

/** Gives each class the number of its library, or {@link LibraryUse#NONE}. */
final class LibraryClasses extends ClassValue<Integer> {
  private final LibraryUse use;
  private final Asker[] askers;

  LibraryClasses(LibraryUse use) {
    this.use = use;
    askers = new Asker[use.paths.size() + 1];
    for (int number = 0; number < askers.length; number++) {
      askers[number] = number == LibraryUse.NONE ? Asker.LIBRARY : Asker.library(number);
    }
  }

  Asker asker(Class<?> type) {
    return askers[get(type)];
  }

  @Override
  protected Integer computeValue(Class<?> type) {
    String name = type.getName();
    int lambda = name.indexOf("$$Lambda");
    LibraryUse.Definition found =
        use.named((lambda < 0 ? name : name.substring(0, lambda)).replace('.', '/'));
    return found == null ? LibraryUse.NONE : found.library;
  }
}
