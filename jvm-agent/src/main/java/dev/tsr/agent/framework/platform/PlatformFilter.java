package dev.tsr.agent.framework.platform;

import dev.tsr.agent.select.Selection;
import java.util.ArrayList;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;

/** Removes tests from a discovered tree, and with them the classes and suites left empty. */
final class PlatformFilter {
  private PlatformFilter() {}

  static void apply(TestDescriptor parent, Selection selection) {
    for (TestDescriptor child : new ArrayList<>(parent.getChildren())) {
      if (!stays(child, selection)) {
        child.removeFromHierarchy();
      }
    }
  }

  private static boolean stays(TestDescriptor node, Selection selection) {
    if (Descriptors.isDelegated(node) || Descriptors.isEngine(node)) {
      if (!Descriptors.isDelegated(node)) {
        apply(node, selection);
      }
      return !Descriptors.isEngine(node) || !node.getChildren().isEmpty();
    }
    if (node.getChildren().isEmpty() || Descriptors.source(node, MethodSource.class) != null) {
      return selection.runs(Descriptors.unit(node));
    }
    apply(node, selection);
    return !node.getChildren().isEmpty();
  }
}
