package dev.tsr.agent.trace.state;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** One class of the project, in however many loaders, as far as shared state goes. */
final class ProjectClass {
  final String name;

  /** The copies whose static fields are no roots yet. */
  final Queue<Copy> waiting = new ConcurrentLinkedQueue<>();

  final List<Root> statics = new ArrayList<>();

  /** The roots that reach one of its instances. */
  final Set<Root> holders = new LinkedHashSet<>();

  final Set<String> holderNames = new HashSet<>();

  /** The classes whose fields its code names. */
  volatile List<ProjectClass> fieldOwners = new ArrayList<>();

  volatile List<ProjectClass> supertypes = new ArrayList<>();

  /** The looks in which its code, and its fields, were last found to have been used. */
  int enteredIn;

  int namedIn;

  ProjectClass(String name) {
    this.name = name;
  }

  /** A definition of the class with static fields that can hold state. */
  static final class Copy extends WeakReference<ClassLoader> {
    /** With their descriptors. */
    final Map<String, String> fields = new LinkedHashMap<>();

    boolean hasInitialiser;

    Copy(ClassLoader loader) {
      super(loader);
    }
  }
}
