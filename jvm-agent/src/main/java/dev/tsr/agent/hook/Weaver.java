package dev.tsr.agent.hook;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Weaves each {@link Site} as its class loads. */
public final class Weaver implements ClassFileTransformer {
  private final Instrumentation instrumentation;
  private final Map<String, Set<Site>> sites = new ConcurrentHashMap<>();
  private Consumer<String> problems;

  public Weaver(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Begins weaving, and tells {@code problems} of each class that cannot be woven. */
  public void start(boolean listening, Consumer<String> problems) {
    this.problems = problems;
    for (Site site : Site.values()) {
      if (listening || site.use != Site.Use.LISTENING) {
        for (String owner : site.owners) {
          sites.putIfAbsent(owner, EnumSet.noneOf(Site.class));
          sites.get(owner).add(site);
        }
      }
    }
    // A retransforming agent comes after JaCoCo, whose class ids so stay as they were.
    instrumentation.addTransformer(this, true);
  }

  /** Weaves a class that is already loaded, unless it is woven. */
  public void weave(Class<?> type, Site... wanted) throws UnmodifiableClassException {
    String name = type.getName().replace('.', '/');
    if (sites.putIfAbsent(name, EnumSet.copyOf(Arrays.asList(wanted))) == null) {
      instrumentation.retransformClasses(type);
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> previous, ProtectionDomain domain, byte[] bytes) {
    Set<Site> wanted = name == null ? null : sites.get(name);
    if (wanted == null) {
      return null;
    }
    try {
      return ClassWeaver.weave(bytes, wanted);
    } catch (RuntimeException failure) {
      problems.accept(
          "this release of " + name.replace('/', '.') + " is not supported: " + failure);
      return null;
    }
  }
}
