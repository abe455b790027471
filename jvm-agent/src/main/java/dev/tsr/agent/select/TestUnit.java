package dev.tsr.agent.select;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What is kept or dropped as one: a method name in a concrete class, with all its invocations. */
public final class TestUnit {
  public final String className;
  public final String id;

  /** The class whose shard runs this test. */
  public String owner;

  /** Why the agent's filter cannot single this test out, or null if it can. */
  public final String unaddressable;

  public final Set<String> tags = new TreeSet<>();
  public final Set<String> needs = new TreeSet<>();
  public boolean oddName;

  /** Whether its nested class is inherited, and so goes by the class that it runs in. */
  public boolean isInInheritedClass;

  /** Whether one instance of its class serves other tests too. */
  public boolean sharesInstance;

  /** What orders the classes around it, innermost first, each as {@code class#orderer}. */
  public final Set<String> orders = new LinkedHashSet<>();

  /** How many {@code tests}, {@code priorities} and {@code instances} its TestNG class has. */
  public final Map<String, Integer> inClass = new TreeMap<>();

  private TestUnit(String className, String name, String owner, String unaddressable) {
    this.className = oneLine(className).replace('#', ' ');
    this.id = this.className + '#' + oneLine(name);
    this.owner = owner;
    this.unaddressable = unaddressable;
  }

  public static TestUnit of(String className, String method) {
    return new TestUnit(className, method, className, null);
  }

  /** A test that runs whenever its {@code owner} does. */
  public static TestUnit unaddressable(String className, String name, String owner, String why) {
    return new TestUnit(className, name, owner, why);
  }

  /** Why a build tool's own filter cannot single this test out, or null if it can. */
  public String whyUnlistable() {
    return isInInheritedClass ? "its nested class is inherited" : unaddressable;
  }

  /**
   * The one of the engine's top-level {@code classes} that a class belongs to, or else its name.
   */
  static String among(Set<String> classes, String className) {
    for (int end = className.indexOf('$'); end >= 0; end = className.indexOf('$', end + 1)) {
      if (classes.contains(className.substring(0, end))) {
        return className.substring(0, end);
      }
    }
    return className;
  }

  private static String oneLine(String text) {
    return text.replace('\n', ' ').replace('\r', ' ');
  }
}
