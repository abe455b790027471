package dev.tsr.it.safety;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * The main class of a test JVM. It touches no file, which the agent would take for an input.
 *
 * <p>A request is two lines: a class path for a new loader, which may be empty, and test classes.
 */
public final class Runner implements TestExecutionListener {
  static final String STARTED = "started ";
  static final String SKIPPED = "skipped ";
  static final String FAILED = "failed ";
  static final String DONE = "done";

  private static final PrintStream REPLIES = System.out;

  private TestPlan plan;

  public static void main(String[] arguments) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    System.setIn(InputStream.nullInputStream());
    System.setOut(System.err);
    for (String path; (path = requests.readLine()) != null; ) {
      if (!path.isEmpty()) {
        List<URL> urls = new ArrayList<>();
        for (String entry : path.split(File.pathSeparator)) {
          urls.add(new File(entry).toURI().toURL());
        }
        Thread.currentThread().setContextClassLoader(new URLClassLoader(urls.toArray(URL[]::new)));
      }
      LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
      Stream.of(requests.readLine().split(" "))
          .filter(name -> !name.isEmpty())
          .forEach(name -> request.selectors(DiscoverySelectors.selectClass(name)));
      Properties before = path.isEmpty() ? null : (Properties) System.getProperties().clone();
      LauncherFactory.create().execute(request.build(), new Runner());
      if (before != null) {
        System.setProperties(before);
      }
      REPLIES.println(DONE);
    }
    System.exit(0);
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    id(node).ifPresent(id -> REPLIES.println(STARTED + id));
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    reportBeneath(node, SKIPPED);
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      System.err.println(node.getUniqueId() + ": " + result.getThrowable().orElse(null));
      reportBeneath(node, FAILED);
      if (node.isTest() && id(node).isEmpty()) {
        REPLIES.println(FAILED + node.getUniqueId());
      }
    } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
      reportBeneath(node, SKIPPED);
    }
  }

  private void reportBeneath(TestIdentifier node, String event) {
    Stream.concat(Stream.of(node), plan.getDescendants(node).stream())
        .forEach(each -> id(each).ifPresent(id -> REPLIES.println(event + id)));
  }

  /** Invocations and dynamic tests go by the outermost method around them. */
  private Optional<String> id(TestIdentifier node) {
    return plan.getParent(node)
        .flatMap(this::id)
        .or(
            () ->
                node.getSource()
                    .filter(MethodSource.class::isInstance)
                    .map(MethodSource.class::cast)
                    .map(method -> classOf(node, method) + "#" + method.getMethodName()));
  }

  private String classOf(TestIdentifier node, MethodSource method) {
    TestIdentifier parent = plan.getParent(node).orElseThrow();
    return isNested(parent) ? path(parent) : method.getClassName();
  }

  /** An inherited nested class goes by the class that it runs in. */
  private String path(TestIdentifier node) {
    Class<?> type = ((ClassSource) node.getSource().orElseThrow()).getJavaClass();
    return isNested(node)
        ? path(plan.getParent(node).orElseThrow()) + "$" + type.getSimpleName()
        : type.getName();
  }

  private static boolean isNested(TestIdentifier node) {
    return node.getUniqueId().matches(".*/\\[nested-class[^/]*");
  }
}
