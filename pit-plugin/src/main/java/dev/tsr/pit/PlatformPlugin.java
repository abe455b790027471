package dev.tsr.pit;

import java.util.Collection;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.junit.NullConfiguration;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.testapi.TestPluginFactory;

/**
 * Lets PIT run tests on the JUnit Platform, a method at a time. PIT's own plugin launches each
 * invocation of a parameterised test apart, and each launch goes through the arguments of them all.
 */
public final class PlatformPlugin implements TestPluginFactory {
  private static final String LAUNCHER = "org.junit.platform.launcher.Launcher";

  @Override
  public Configuration createTestFrameworkConfiguration(
      TestGroupConfig groups,
      ClassByteArraySource classPath,
      Collection<String> excludedRunners,
      Collection<String> includedMethods) {
    return classPath.getBytes(LAUNCHER).isPresent() ? new MethodFinder() : new NullConfiguration();
  }

  @Override
  public String name() {
    return "tsr-platform";
  }

  @Override
  public String description() {
    return "Test methods on the JUnit Platform";
  }
}
