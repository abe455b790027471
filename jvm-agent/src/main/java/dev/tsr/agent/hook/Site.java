package dev.tsr.agent.hook;

import static dev.tsr.agent.hook.Framework.BEANS;
import static dev.tsr.agent.hook.Framework.JUNIT3;
import static dev.tsr.agent.hook.Framework.JUNIT4;
import static dev.tsr.agent.hook.Framework.PLATFORM;
import static dev.tsr.agent.hook.Framework.SPRING;
import static dev.tsr.agent.hook.Framework.TESTNG;

/**
 * The methods that the agent weaves. Unlike service files, weaving reaches every release of a
 * framework in every class loader and module, and shows the user's code nothing.
 */
public enum Site {
  DISCOVER(
      PLATFORM, Use.ALWAYS, In.LAUNCHER + "EngineDiscoveryOrchestrator", "discoverEngineRoot("),
  DISCOVER_BEFORE_1_7(
      PLATFORM, Use.IF_THERE, In.LAUNCHER + "DefaultLauncher", "discoverEngineRoot("),
  DISCOVERED(PLATFORM, Use.ALWAYS, In.LAUNCHER + "EngineDiscoveryResultValidator", "validate("),
  STARTED(PLATFORM, Use.ALWAYS, In.LAUNCHER + "ExecutionListenerAdapter", "executionStarted("),
  FINISHED(PLATFORM, Use.ALWAYS, In.LAUNCHER + "ExecutionListenerAdapter", "executionFinished("),
  SKIPPED(PLATFORM, Use.LISTENING, In.LAUNCHER + "ExecutionListenerAdapter", "executionSkipped("),
  PARAMETER(
      PLATFORM, Use.LISTENING, In.LAUNCHER + "LauncherConfigurationParameters", "getProperty("),
  SPOCK_EXECUTOR(
      PLATFORM, Use.LISTENING, "org/spockframework/runtime/SpockEngine", "createExecutorService("),
  SUITE_RESULT(
      PLATFORM,
      Use.IF_THERE,
      "org/junit/platform/suite/engine/SuiteTestDescriptor",
      "computeTestExecutionResult("),

  BUILD(JUNIT4, Use.ALWAYS, "org/junit/runners/model/RunnerBuilder", "safeRunnerForClass("),
  BUILD_BEFORE_4_5(
      JUNIT4, Use.IF_THERE, "org/junit/internal/requests/ClassRequest", "buildRunner("),
  BUILD_ALL(JUNIT4, Use.ALWAYS, "org/junit/runners/model/RunnerBuilder", "runners("),
  /** Also woven into any other runner class, once one is built. */
  RUN(
      JUNIT4,
      Use.ALWAYS,
      "org/junit/runners/ParentRunner",
      "run(Lorg/junit/runner/notification/RunNotifier;)"),
  SCHEDULER(JUNIT4, Use.LISTENING, "org/junit/runners/ParentRunner", "setScheduler("),

  JUNIT3_TEST(
      JUNIT3,
      Use.ALWAYS,
      "org/apache/maven/surefire/common/junit3/JUnit3Reflector",
      "constructTestObject("),

  TESTNG_RUN(TESTNG, Use.ALWAYS, "org/testng/TestNG", "run()"),
  TESTNG_SUITE(TESTNG, Use.LISTENING, "org/testng/SuiteRunner", "run()"),
  TESTNG_METHODS(TESTNG, Use.ALWAYS, "org/testng/TestRunner", "intercept("),
  TESTNG_INSTANCE(TESTNG, Use.LISTENING, "org/testng/internal/ClassImpl", "getDefaultInstance("),

  CONTEXT_USE(SPRING, Use.LISTENING, In.SPRING_CACHE, "loadContext("),
  CONTEXT_START(SPRING, Use.LISTENING, In.SPRING_CACHE, "loadContextInternal("),
  SINGLETON(
      BEANS,
      Use.LISTENING,
      "org/springframework/beans/factory/support/DefaultSingletonBeanRegistry",
      "getSingleton(Ljava/lang/String;Lorg/springframework/beans/factory/ObjectFactory;)"),
  BEAN_INITIALISED(
      BEANS,
      Use.LISTENING,
      "org/springframework/beans/factory/support/AbstractAutowireCapableBeanFactory",
      "initializeBean(Ljava/lang/String;"),
  CACHED_CALL(BEANS, Use.LISTENING, In.CACHING + "interceptor/CacheAspectSupport", In.CACHED_CALL),
  CACHE_MISS(
      BEANS, Use.LISTENING, In.CACHING + "interceptor/CacheAspectSupport", "invokeOperation("),
  JCACHED_CALL(BEANS, Use.LISTENING, In.JCACHE, In.CACHED_CALL),
  JCACHE_MISS(BEANS, Use.LISTENING, In.JCACHE, "invokeOperation("),
  CACHE_GET(BEANS, Use.LISTENING, In.CACHING + "support/AbstractValueAdaptingCache", "get("),
  CACHE_PUT(
      BEANS, Use.LISTENING, In.CACHING + "support/AbstractValueAdaptingCache", "toStoreValue(");

  public final Framework framework;
  final Use use;
  final String owner;

  /** How the method's name and descriptor begin. */
  final String method;

  Site(Framework framework, Use use, String owner, String method) {
    this.framework = framework;
    this.use = use;
    this.owner = owner;
    this.method = method;
  }

  enum Use {
    /** The agent cannot work with a release that lacks the method. */
    ALWAYS,
    /** Only some releases have the method. */
    IF_THERE,
    /** Woven only for a trace, in the releases that have the method. */
    LISTENING
  }

  private static final class In {
    static final String LAUNCHER = "org/junit/platform/launcher/core/";
    static final String CACHING = "org/springframework/cache/";
    static final String JCACHE = CACHING + "jcache/interceptor/JCacheAspectSupport";
    static final String CACHED_CALL =
        "execute(L" + CACHING + "interceptor/CacheOperationInvoker;Ljava/lang/Object;";
    static final String SPRING_CACHE =
        "org/springframework/test/context/cache/DefaultCacheAwareContextLoaderDelegate";
  }
}
