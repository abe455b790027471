package dev.tsr.agent.coverage;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the classes that the JVM loads, and notes which of the recorded ones are among them. */
public final class LoadedClasses implements ClassFileTransformer {
  private final Set<String> recorded;
  private final Set<String> loaded = ConcurrentHashMap.newKeySet();
  private final AtomicLong count = new AtomicLong();

  /** Watches for {@code recorded}, which may be null. */
  public LoadedClasses(Set<String> recorded) {
    this.recorded = recorded == null ? Collections.emptySet() : recorded;
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> previous, ProtectionDomain domain, byte[] bytes) {
    if (name != null && previous == null && !name.startsWith("dev/tsr/agent/")) {
      count.incrementAndGet();
      String binaryName = name.replace('/', '.');
      if (recorded.contains(binaryName)) {
        loaded.add(binaryName);
      }
    }
    return null;
  }

  public long count() {
    return count.get();
  }

  public SortedSet<String> names() {
    return new TreeSet<>(loaded);
  }
}
