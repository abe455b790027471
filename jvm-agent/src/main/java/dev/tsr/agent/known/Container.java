package dev.tsr.agent.known;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * All that the agent knows of the containers that applications run in. Another one is another row.
 *
 * <p>A class is given by how its binary name begins. A method is its class's internal name, a dot,
 * and how its own name and descriptor begin.
 */
public enum Container {
  SPRING {
    @Override
    void describe() {
      String root = "org.springframework.";
      put(Fact.PACKAGE, root);
      put(Fact.CODE, root);
      // It asks for the class path only to hand it to the compiler of JSPs.
      put(Fact.CODE, "org.apache.catalina.loader.WebappLoader");
      put(
          Fact.PARSER,
          root + "core.io.support.PropertiesLoaderUtils",
          root + "boot.env.OriginTrackedPropertiesLoader");
      put(
          Fact.PARSER,
          root + "context.support.ReloadableResourceBundleMessageSource",
          root + "context.support.ResourceBundleMessageSource");
      put(
          Fact.SCANNER,
          "org.aspectj.weaver.reflect.Java15AnnotationFinder",
          "org.hibernate.boot.model.process.internal.ScanningCoordinator");

      String path = "org/springframework/";
      String contexts = path + "test/context/cache/DefaultCacheAwareContextLoaderDelegate.";
      put(Fact.CONTEXT_USE, contexts + "loadContext(");
      put(Fact.CONTEXT_START, contexts + "loadContextInternal(");
      put(Fact.SCAN, path + "core/io/support/PathMatchingResourcePatternResolver.getResources(");

      String provider = "context.annotation.ClassPathScanningCandidateComponentProvider";
      put(Fact.FILTERED_SCAN, path + provider.replace('.', '/') + ".findCandidateComponents(");
      put(Fact.RESOLVER, root + "core.io.", root + "context.support.");
      put(
          Fact.GOES_BY_MARKS,
          root + provider,
          root + "core.type.filter.AnnotationTypeFilter",
          root + "data.repository.config.RepositoryComponentProvider$InterfaceTypeFilter",
          root + "orm.jpa.persistenceunit.PersistenceManagedTypesScanner",
          root + "orm.jpa.persistenceunit.DefaultPersistenceUnitManager");
      put(Fact.PATTERN_BY_NAME, "**/*Impl.class");

      put(
          Fact.METHOD_BY_NAME,
          path + "beans/BeanUtils.findMethod(Ljava/lang/Class;",
          path + "beans/BeanUtils.findMethodWithMinimalParameters(Ljava/lang/Class;");
      put(Fact.METHODS_READ, path + "util/ReflectionUtils.getDeclaredMethods(Ljava/lang/Class;");
      put(
          Fact.PROXY_CALL,
          path + "aop/framework/JdkDynamicAopProxy.invoke(",
          path + "aop/framework/CglibAopProxy$DynamicAdvisedInterceptor.intercept(");
      for (String stack : Arrays.asList("servlet/handler/", "reactive/result/method/")) {
        String mapping = path + "web/" + stack + "AbstractHandlerMethodMapping.";
        put(Fact.REQUEST, mapping + "lookupHandlerMethod(");
        put(Fact.ENDPOINT_LIST, mapping + "getHandlerMethods");
      }
      put(
          Fact.ANY_REQUEST,
          path + "data/rest/webmvc/RepositoryRestHandlerMapping.lookupHandlerMethod(");

      String beans = path + "beans/factory/support/";
      put(
          Fact.SINGLETON,
          beans
              + "DefaultSingletonBeanRegistry.getSingleton(Ljava/lang/String;L"
              + path
              + "beans/factory/ObjectFactory;)");
      put(
          Fact.BEAN_INITIALISED,
          beans + "AbstractAutowireCapableBeanFactory.initializeBean(Ljava/lang/String;");

      for (String aspect :
          Arrays.asList(
              "interceptor/CacheAspectSupport.", "jcache/interceptor/JCacheAspectSupport.")) {
        String invoker = "L" + path + "cache/interceptor/CacheOperationInvoker;";
        put(Fact.CACHE_USE, path + "cache/" + aspect + "execute(" + invoker + "Ljava/lang/Object;");
        put(Fact.CACHE_CHANGE, path + "cache/" + aspect + "invokeOperation(");
      }
      put(Fact.CACHE_USE, path + "cache/support/AbstractValueAdaptingCache.get(");
      put(Fact.CACHE_CHANGE, path + "cache/support/AbstractValueAdaptingCache.toStoreValue(");

      String sources = path + "boot/context/properties/source/";
      for (String source : Arrays.asList("Spring", "SpringIterable")) {
        String name = sources + source + "ConfigurationPropertySource";
        put(Fact.COPIER, name.replace('/', '.'));
        put(Fact.SETTING, name + ".getConfigurationProperty(");
        put(Fact.SETTINGS_BENEATH, name + ".containsDescendantOf(");
      }
      // Maps and lists are bound from all the names beneath their own.
      put(Fact.SETTINGS_BENEATH_THIS, sources + "ConfigurationPropertyName.isAncestorOf(");
      // It knows Kubernetes by the variables of a service.
      put(Fact.COPIER, root + "boot.cloud.CloudPlatform *_SERVICE_HOST *_SERVICE_PORT");
      put(Fact.COPIER, root + "cloud.bootstrap.encrypt. ={cipher}");
    }
  },

  /** It builds the application from an index of its classes, which is none of Spring's scans. */
  QUARKUS {
    @Override
    void describe() {
      put(Fact.PACKAGE, "io.quarkus.");
      put(
          Fact.INDEXER,
          "io.quarkus.",
          "io.smallrye.common.",
          "org.jboss.jandex.",
          "org.jboss.threads.");
      put(
          Fact.CONTEXT_BUILD,
          "io/quarkus/test/junit/classloading/FacadeClassLoader.getQuarkusClassLoader(");
      put(Fact.CONTEXT_USE, "io/quarkus/test/junit/QuarkusTestExtension.ensureStarted(");
      put(Fact.CONTEXT_START, "io/quarkus/test/junit/QuarkusTestExtension.doJavaStart(");
      for (String api : Arrays.asList("jakarta", "javax")) {
        String bean = "L" + api + "/enterprise/context/spi/Contextual;";
        put(Fact.SINGLETON_GIVEN, "io/quarkus/arc/impl/AbstractSharedContext.get(" + bean + "L");
      }
      String cache = "io/quarkus/cache/runtime/caffeine/CaffeineCacheImpl.";
      put(Fact.CACHE_USE, cache + "getIfPresent(", cache + "getSize(", cache + "keySet(");
      put(
          Fact.CACHE_CHANGE,
          cache + "get(",
          cache + "getAsync(",
          cache + "put(",
          cache + "invalidate");
    }
  },

  /** Each test class starts a context of its own, from classes that the compiler wrote. */
  MICRONAUT {
    @Override
    void describe() {
      put(Fact.PACKAGE, "io.micronaut.");
      put(
          Fact.CONTEXT_OF_CLASS,
          "io/micronaut/test/extensions/AbstractMicronautExtension.beforeClass(");
      put(Fact.SINGLETON_HELD, "io/micronaut/context/SingletonScope.getOrCreate(");
      String cache = "io/micronaut/cache/caffeine/DefaultSyncCache.";
      put(Fact.CACHE_USE, cache + "getCacheInfo(");
      put(
          Fact.CACHE_CHANGE,
          cache + "get(",
          cache + "getNativeCache(",
          cache + "put",
          cache + "invalidate");
      put(Fact.CACHE_CHANGE, "io/micronaut/cache/interceptor/CacheInterceptor.intercept(");
    }
  };

  /** What a row can say. */
  public enum Fact {
    /**
     * Its own classes. Their objects change all the time, and their servers only carry requests.
     */
    PACKAGE,
    /**
     * Classes whose reads count for the users of its contexts. Of a class file they read
     * declarations.
     */
    CODE,
    /** Those of them that load files of properties. */
    PARSER,
    /** Classes of other libraries that read class files for it. */
    SCANNER,
    /**
     * Classes that load the project's class files, or read them for their declarations and for the
     * container's own types that they name.
     */
    INDEXER,
    /**
     * Classes that copy all settings, each followed by what it looks for unseen: how names begin,
     * how they end after a {@code *}, or what their values hold after a {@code =}.
     */
    COPIER,
    /** The method that gives a test a context. Its first argument knows the test class. */
    CONTEXT_USE,
    /** The same for starting one. */
    CONTEXT_START,
    /** The method that starts a context for the test class alone, which is its second argument. */
    CONTEXT_OF_CLASS,
    /** The method that builds what contexts start from, while tests are still being sought. */
    CONTEXT_BUILD,
    /** The method that takes a pattern, and finds the resources that match it. */
    SCAN,
    /** The method of a scanner that picks classes by the filters that it was given. */
    FILTERED_SCAN,
    /** Classes that pass a pattern on. */
    RESOLVER,
    /**
     * By their whole names, the scanners and filters that pick a class only for an annotation, or
     * for a supertype that is not the JDK's.
     */
    GOES_BY_MARKS,
    /** Patterns that find only classes which the engine takes to be marked by their names. */
    PATTERN_BY_NAME,
    /** The method that takes a class, and gives its methods from a cache. */
    METHODS_READ,

    /** The methods that take a class, and look in it for a method that a setting names. */
    METHOD_BY_NAME,

    /** The method that takes a proxy and the method that is called on it. */
    PROXY_CALL,

    /** The method that finds the endpoint for a request. Its first argument is best the path. */
    REQUEST,

    /** The same, where any query of a repository may be an endpoint. */
    ANY_REQUEST,

    /** The methods that give out all endpoints. */
    ENDPOINT_LIST,

    /** The method that makes a singleton, whose name it takes. */
    SINGLETON,
    /** The method that gives a singleton, and makes it if there is none. */
    SINGLETON_GIVEN,
    /** The same, where the result's {@code getBean} gives it. */
    SINGLETON_HELD,
    /** The method that takes a bean's name and the bean, once that has its dependencies. */
    BEAN_INITIALISED,
    CACHE_USE,
    CACHE_CHANGE,
    /** The method that takes a setting's name, and looks it up in a copy. */
    SETTING,
    /** The same for all names that begin so. */
    SETTINGS_BENEATH,
    /** The same, where the object itself is the name. */
    SETTINGS_BENEATH_THIS
  }

  private final Map<Fact, List<String>> facts = new EnumMap<>(Fact.class);

  Container() {
    describe();
  }

  /** What all containers say of one thing. */
  public static List<String> all(Fact fact) {
    List<String> all = new ArrayList<>();
    for (Container container : values()) {
      all.addAll(container.facts.getOrDefault(fact, Collections.<String>emptyList()));
    }
    return all;
  }

  abstract void describe();

  final void put(Fact fact, String... values) {
    facts.putIfAbsent(fact, new ArrayList<>());
    facts.get(fact).addAll(Arrays.asList(values));
  }
}
