package dev.tsr.agent;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;

/**
 * Defines the agent's classes of one package tree, linked against the classes of its parent.
 *
 * <p>Those classes reach it through the JDK's types, and must not name it. They would get a second
 * copy, without JaCoCo's fields, and tools that retransform classes by name would mix the two up.
 */
final class AgentLoader extends ClassLoader
    implements Supplier<JarFile>, BiFunction<String, ClassLoader, ClassLoader> {
  static {
    registerAsParallelCapable();
  }

  private final JarFile jar;
  private final String prefix;
  private final ClassLoader restOfAgent;

  AgentLoader(JarFile jar, String prefix, ClassLoader restOfAgent, ClassLoader parent) {
    super(parent);
    this.jar = jar;
    this.prefix = prefix;
    this.restOfAgent = restOfAgent;
  }

  /** A loader for a part of this one's tree, with another parent. */
  @Override
  public ClassLoader apply(String part, ClassLoader parent) {
    return new AgentLoader(jar, part, this, parent);
  }

  /** The agent's jar. */
  @Override
  public JarFile get() {
    return jar;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(prefix)) {
      return (name.startsWith("dev.tsr.agent.") ? restOfAgent : getParent()).loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry(name.replace('.', '/').concat(".class"));
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      byte[] bytes = new byte[(int) entry.getSize()];
      in.readFully(bytes);
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException failure) {
      throw new ClassNotFoundException(name, failure);
    }
  }
}
