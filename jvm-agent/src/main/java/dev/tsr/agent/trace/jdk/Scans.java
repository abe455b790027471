package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.known.Container;
import dev.tsr.agent.known.Container.Fact;
import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import java.util.List;

/** Notes a container's scans, and whether one could pick a class that no annotation marks. */
final class Scans implements Watcher {
  private final Trace trace;
  private final Callers callers;
  private final List<String> resolvers = Container.all(Fact.RESOLVER);
  private final List<String> byMarks = Container.all(Fact.GOES_BY_MARKS);
  private final List<String> ownCode = Container.all(Fact.CODE);
  private final List<String> byName = Container.all(Fact.PATTERN_BY_NAME);

  Scans(Trace trace, Callers callers) {
    this.trace = trace;
    this.callers = callers;
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    return subject == null;
  }

  @Override
  public void hear(Signal signal, Object subject, Object detail, Object context) {
    boolean goesByMarks = true;
    if (signal == Signal.SCAN) {
      String pattern = (String) subject;
      Slots.hit(trace.slots.of("scan", pattern, null, Asker.CONTAINER.reader));
      goesByMarks = !mayFindClasses(pattern) || byMarks.contains(callers.stack.beyond(resolvers));
    } else if (signal == Signal.FILTERED_SCAN) {
      // A subclass may pass its filters by.
      goesByMarks =
          Stack.beginsWithAny(subject.getClass().getName(), ownCode)
              && (byName.contains(context) || allGoByMarks((List<?>) detail));
    }
    if (!goesByMarks) {
      trace.add(new Event("picks"));
    }
  }

  private boolean allGoByMarks(List<?> filters) {
    for (Object filter : filters) {
      if (!byMarks.contains(filter.getClass().getName())) {
        return false;
      }
    }
    return true;
  }

  private static boolean mayFindClasses(String pattern) {
    String ending = pattern.substring(pattern.lastIndexOf('.') + 1);
    boolean isOfOtherFiles = ending.matches("\\w+") && !ending.equals("class");
    return pattern.matches(".*[*?{].*") && !isOfOtherFiles;
  }
}
