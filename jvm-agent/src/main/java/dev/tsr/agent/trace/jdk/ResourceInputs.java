package dev.tsr.agent.trace.jdk;

import static java.util.Collections.singletonList;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.jdk.Callers.Need;
import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipFile;

/** Notes lookups of resources. What lies off the class path has no such name, and is a file. */
final class ResourceInputs implements Watcher {
  private static final String MANIFEST = "META-INF/MANIFEST.MF";

  private final Slots slots;
  private final Callers callers;
  private final SearchPath searchPath;
  private final FileInputs files;
  private final ClassLoader system = ClassLoader.getSystemClassLoader();

  private final Map<String, Boolean> served = new ConcurrentHashMap<>();

  /** Their slots. Formatting dates asks for the same few bundles millions of times. */
  private final Map<String, Integer> bundles = new ConcurrentHashMap<>();

  ResourceInputs(Slots slots, Callers callers, SearchPath searchPath, FileInputs files) {
    this.slots = slots;
    this.callers = callers;
    this.searchPath = searchPath;
    this.files = files;
    // Loads the class, which a hook must not have to.
    ToolLoaders.includes(system);
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    return subject == null && signal != Signal.MODULE_SERVICES;
  }

  @Override
  public void hear(Signal signal, Object subject, Object detail, Object context)
      throws IOException {
    switch (signal) {
      case RESOURCE:
        lookUp("resource", (String) subject, (URLClassLoader) detail);
        break;
      case RESOURCES:
        lookUp("resources", (String) subject, (URLClassLoader) detail);
        break;
      case FIND_CLASS:
        findClass((String) subject, (URLClassLoader) detail);
        break;
      case MODULE_RESOURCE:
        lookUpInModule((String) subject, (String) detail);
        break;
      case MODULE_SERVICES:
        // On the module path, descriptors name the providers of services.
        if (searchPath.hasModules()) {
          lookUp("resources", "module-info.class", null);
        }
        break;
      case BUNDLE:
        lookUpBundle((String) subject);
        break;
      case JAR_URL:
        connect((JarURLConnection) subject);
        break;
      case JAR_ENTRY:
        lookUpEntry(((ZipFile) subject).getName(), detail == null ? MANIFEST : (String) detail);
        break;
      case JAR_LISTED:
        list((ZipFile) subject);
        break;

      case MANIFEST:
        askPackage(((Package) subject).getName().replace('.', '/'));
        break;
      default:
        break;
    }
  }

  /** The JDK caches bundles, so only their first user looks up any resource. */
  private void lookUpBundle(String name) {
    Integer slot = bundles.get(name);
    if (slot == null) {
      slot = slots.of("bundle", name, null, null);
      bundles.put(name, slot);
    }
    Slots.hit(slot);
  }

  private void lookUp(String kind, String name, URLClassLoader loader) throws IOException {
    // The JDK's own loaders were asked through ClassLoader.
    if (loader == system || loader != null && loader == system.getParent()) {
      return;
    }
    Asker asker = callers.ofRead(Need.RESOURCE, name);
    if (asker == Asker.NOBODY) {
      return;
    }
    String relative = name.startsWith("/") ? name.substring(1) : name;
    Slots.hit(slots.of(kind, relative, callers.classFiles.viewOf(name, asker), asker.reader));
    if (loader != null) {
      search(loader, relative, asker);
    }
  }

  /** A loader keeps its classes for whoever asks next, as a library might. */
  private void findClass(String name, URLClassLoader loader) throws IOException {
    if (!ToolLoaders.includes(loader)) {
      search(loader, name.replace('.', '/').concat(".class"), Asker.LIBRARY);
    }
  }

  private void search(URLClassLoader loader, String name, Asker asker) throws IOException {
    URL[] roots = loader.getURLs();
    for (int i = 0; roots != null && i < roots.length; i++) {
      String root = searchPath.offPath(roots[i]);
      if (root != null) {
        files.read(roots[i].getPath().endsWith("/") ? root + File.separator + name : root, asker);
      }
    }
  }

  private void lookUpInModule(String name, String module) throws IOException {
    if (module == null || !module.startsWith("java.") && !module.startsWith("jdk.")) {
      lookUp("resource", name, null);
    }
  }

  /** A jar that is missing or damaged is never asked for an entry. */
  private void connect(JarURLConnection connection) throws IOException {
    String jar = searchPath.offPath(connection.getJarFileURL());
    if (jar != null) {
      lookUpEntry(jar, connection.getEntryName() == null ? MANIFEST : connection.getEntryName());
    }
  }

  private void lookUpEntry(String jar, String entry) throws IOException {
    Asker asker = callers.ofRead(Need.RESOURCE, entry);
    if (asker == Asker.NOBODY || isForSignature(entry)) {
      return;
    }
    String other = searchPath.offPath(jar);
    if (other == null || isServed(jar, entry)) {
      Slots.hit(slots.of("entry", jar, entry, asker.reader));
    } else {
      files.read(other, asker);
    }
  }

  /** The JDK checks a signed jar before it hands out any entry, and each release signs anew. */
  private static boolean isForSignature(String entry) {
    return entry.startsWith("META-INF/")
        && Stack.classIn("Verifier", singletonList("java.util.jar.JarFile")) != null;
  }

  /** A container keeps only what is beneath a folder, which it has looked up as a resource. */
  private void list(ZipFile jar) {
    Asker asker = jar.getClass().getClassLoader() == null ? callers.of(Need.FILE) : Asker.NOBODY;
    if (asker != Asker.NOBODY && asker != Asker.CONTAINER && asker != Asker.PARSER) {
      files.read(searchPath.absolute(jar.getName()), asker);
    }
  }

  /** The class path also has the jars that a manifest names, and those of agents. */
  private boolean isServed(String jar, String entry) throws IOException {
    if (!served.containsKey(jar)) {
      boolean found = false;
      for (URL url : Collections.list(system.getResources(entry))) {
        String path = URLDecoder.decode(url.getPath().replace("+", "%2B"), "UTF-8");
        found |= path.contains(jar.replace(File.separatorChar, '/') + "!/");
      }
      served.put(jar, found);
    }
    return served.get(jar);
  }

  private void askPackage(String name) {
    Asker asker = callers.of(Need.FILE);
    if (asker != Asker.NOBODY) {
      Slots.hit(slots.of("manifest", name, null, asker.reader));
    }
  }
}
