package dev.tsr.pit;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.pitest.testapi.AbstractTestUnit;
import org.pitest.testapi.Description;
import org.pitest.testapi.ExecutedInDiscovery;
import org.pitest.testapi.ResultCollector;
import org.pitest.testapi.TestUnitExecutionListener;

/** A test method with all its invocations, which run in one launch. */
final class MethodUnit extends AbstractTestUnit implements ExecutedInDiscovery {
  private final Launcher launcher;
  private final Class<?> type;
  private final List<String> uniqueIds;

  MethodUnit(Launcher launcher, Class<?> type, List<String> uniqueIds) {
    super(new Description(uniqueIds.get(0), type));
    this.launcher = launcher;
    this.type = type;
    this.uniqueIds = uniqueIds;
  }

  /**
   * Gives PIT the test's coverage and time. In a JVM for mutants it is the warm-up, without which
   * the start of a Spring context would count as a time-out.
   */
  void runUnmutated(TestUnitExecutionListener listener) {
    listener.executionStarted(getDescription());
    Throwable failure = launch().values().stream().findFirst().orElse(null);
    listener.executionFinished(getDescription(), failure == null, failure);
  }

  @Override
  public void execute(ResultCollector results) {
    results.notifyStart(getDescription());
    Map<String, Throwable> failures = launch();
    if (failures.isEmpty()) {
      results.notifyEnd(getDescription());
    }
    failures.forEach((id, failure) -> results.notifyEnd(new Description(id, type), failure));
  }

  /** The first failure of each method or class, by unique id. */
  private Map<String, Throwable> launch() {
    LauncherDiscoveryRequestBuilder request = request();
    uniqueIds.forEach(id -> request.selectors(selectUniqueId(id)));
    Failures failures = new Failures();
    try {
      launcher.execute(request.build(), failures);
    } catch (JUnitException cannotRunAlone) {
      return Collections.singletonMap(uniqueIds.get(0), cannotRunAlone);
    }
    return failures.byId;
  }

  private static final class Failures implements TestExecutionListener {
    private final Set<Optional<TestSource>> sources = ConcurrentHashMap.newKeySet();
    private final Map<String, Throwable> byId = Collections.synchronizedMap(new LinkedHashMap<>());

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
      if (result.getStatus() == TestExecutionResult.Status.FAILED
          && sources.add(node.getSource())) {
        byId.put(node.getUniqueId(), result.getThrowable().orElseGet(AssertionError::new));
      }
    }
  }
}
