package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.jdk.Callers.Need;
import dev.tsr.agent.trace.jdk.Originals.Change;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Notes the files that are read, asked about and changed. Each is a String, a File or a Path. */
final class FileInputs implements Watcher {
  /** The bit of {@code RandomAccessFile}'s private mode. */
  private static final int READ_WRITE = 2;

  private final Slots slots;
  private final Callers callers;
  private final Locations locations;
  private final SearchPath searchPath;
  private final Originals originals;

  /** The path that each object stands for: attributes, an open folder or an open zip file. */
  private final Map<Object, String> handles = Collections.synchronizedMap(new WeakHashMap<>());

  private volatile boolean hasZips;

  FileInputs(Trace trace, Callers callers, Locations locations, SearchPath searchPath) {
    this.slots = trace.slots;
    this.callers = callers;
    this.locations = locations;
    this.searchPath = searchPath;
    this.originals = new Originals(trace, locations);
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    return subject == null || signal == Signal.ZIP_USED && !hasZips;
  }

  @Override
  public void hear(Signal signal, Object subject, Object detail, Object context) {
    if (signal == Signal.HANDLE || signal == Signal.ZIP_OPENED) {
      opened(signal, subject, name(detail, context));
      return;
    }
    String name = signal == Signal.DATABASE ? database((String) subject) : name(subject, context);
    if (name == null) {
      return;
    }
    switch (signal) {
      case READ:
      case ZIP_USED:
        read(name);
        break;
      case EXISTS:
        ask("exists", name);
        break;
      case SIZE:
        ask("size", name);
        break;
      case LIST:
        ask("list", name);
        break;
      case LINKS:
        ask("links", name);
        break;
      case OWNER:
        ask("owner", name);
        break;
      case PERMISSIONS:
      case ACCESS:
        ask(detail != null && ((Object[]) detail).length == 0 ? "exists" : "permissions", name);
        break;
      case TIME:
        // Libraries ask for it to keep their caches fresh, and each checkout has other times.
        ask(callers.stack.roleOf(callers.direct()) == Role.PROJECT ? "time" : "exists", name);
        break;
      default:
        change(signal, name, detail);
    }
  }

  private void change(Signal signal, String name, Object detail) {
    switch (signal) {
      case WRITE:
        write(name, Boolean.TRUE.equals(detail) ? Change.KEEPS_CONTENT : Change.REPLACES_CONTENT);
        break;
      case TOUCH:
        if (originals.exists(name)) {
          write(name, Change.KEEPS_CONTENT);
        } else {
          ask("exists", name);
        }
        break;
      case CREATED:
        write(name, Change.CREATED);
        break;
      case CREATE:
      case DELETE:
        changeIf(signal == Signal.DELETE, name);
        break;
      case DATABASE:
        open(name, READ_WRITE);
        break;
      case OPEN:
        open(name, detail);
        break;
      case COPY:
        copy(name, locations.of(detail));
        break;
      case MOVE:
        copy(name, locations.of(detail));
        changeIf(true, name);
        break;
      case LINK:
        // Whoever reads a link gets its maker's inputs, so the maker reads the target.
        if (locations.of(detail) != null) {
          copy(locations.of(locations.path(name).resolveSibling((Path) detail)), name);
        }
        break;
      default:
        break;
    }
  }

  private String name(Object file, Object folder) {
    if (folder != null) {
      String start = handles.get(folder);
      boolean isNamed = start != null && locations.of(file) != null;
      return isNamed ? locations.of(locations.path(start).resolve((Path) file)) : null;
    }
    String name = locations.of(file);
    return name == null && isHandle(file) ? handles.get(file) : name;
  }

  /** Another class's {@code hashCode} may do anything. */
  private static boolean isHandle(Object object) {
    return object != null
        && object.getClass().getClassLoader() == null
        && !(object instanceof Path);
  }

  private void opened(Signal signal, Object handle, String name) {
    if (name == null || !isHandle(handle)) {
      return;
    }
    if (signal == Signal.HANDLE) {
      handles.put(handle, name);
    } else if (callers.of(Need.FILE) != Asker.NOBODY) {
      handles.put(handle, name);
      hasZips = true;
    }
  }

  /** The file in the name that SQLite is given, or null if the database is in memory. */
  private String database(String name) {
    boolean isUri = name != null && name.startsWith("file:");
    String file = isUri ? name.substring("file:".length()).split("[?]", -1)[0] : name;
    boolean isOnDisk = file != null && !file.isEmpty() && !file.startsWith(":memory:");
    return isOnDisk && !name.contains("mode=memory") ? locations.of(file) : null;
  }

  private void read(String name) {
    read(name, callers.ofRead(Need.FILE, name));
  }

  void read(String name, Asker asker) {
    if (asker != Asker.NOBODY) {
      originals.read(name);
      Slots.hit(slots.of("file", name, callers.classFiles.viewOf(name, asker), asker.reader));
    }
  }

  private void ask(String kind, String name) {
    if (!searchPath.isLookupOfLibraryClass(name)) {
      Asker asker = callers.ofRead(Need.FILE, name);
      if (asker != Asker.NOBODY) {
        Slots.hit(slots.of(kind, name, callers.classFiles.viewOf(name, asker), asker.reader));
      }
    }
  }

  private void open(String name, Object how) {
    if (how instanceof Integer) {
      read(name);
      if (((Integer) how & READ_WRITE) != 0) {
        write(name, Change.KEEPS_CONTENT);
      }
    } else if (how != null) {
      open(name, (Set<?>) how);
    }
  }

  private void open(String name, Set<?> options) {
    boolean writes =
        options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND);
    if (!writes || options.contains(StandardOpenOption.READ)) {
      read(name);
    }
    if (writes && options.contains(StandardOpenOption.CREATE_NEW)) {
      changeIf(false, name);
    } else if (writes) {
      if (!options.contains(StandardOpenOption.CREATE)) {
        ask("exists", name);
      }
      boolean truncates = options.contains(StandardOpenOption.TRUNCATE_EXISTING);
      write(name, truncates ? Change.REPLACES_CONTENT : Change.KEEPS_CONTENT);
    }
  }

  private void write(String name, Change change) {
    if (callers.of(Need.ACTION) != Asker.NOBODY) {
      originals.change(name, change);
      Slots.hit(slots.of("write", name, null, null));
    }
  }

  /** Making what is there, or deleting what is not, changes nothing and tells that much. */
  private void changeIf(boolean exists, String name) {
    if (originals.exists(name) == exists) {
      write(name, Change.REPLACES_CONTENT);
    } else {
      ask("exists", name);
    }
  }

  private void copy(String source, String target) {
    read(source);
    if (target != null) {
      write(target, Change.REPLACES_CONTENT);
    }
  }
}
