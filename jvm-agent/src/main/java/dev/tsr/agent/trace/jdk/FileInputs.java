package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.jdk.Callers.Need;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** Notes the files that are read, asked about and changed. Each is a String, a File or a Path. */
final class FileInputs {
  /** The bit of {@code RandomAccessFile}'s private mode. */
  private static final int READ_WRITE = 2;

  private final Slots slots;
  private final Callers callers;
  private final Locations locations;
  private final Originals originals;

  FileInputs(Trace trace, Callers callers, Locations locations) {
    this.slots = trace.slots;
    this.callers = callers;
    this.locations = locations;
    this.originals = new Originals(trace, locations);
  }

  void read(Object file) {
    String name = locations.of(file);
    if (name != null) {
      read(name, callers.ofRead(Need.FILE, name));
    }
  }

  void read(String name, Asker asker) {
    if (asker != Asker.NOBODY) {
      originals.read(name);
      Slots.hit(slots.of("file", name, null, asker.reader));
    }
  }

  /** Notes a question about a file. Loaders ask about class files all the time. */
  void ask(String kind, Object file) {
    String name = locations.of(file);
    if (name != null && !name.endsWith(".class")) {
      Asker asker = callers.of(Need.FILE);
      if (asker != Asker.NOBODY) {
        Slots.hit(slots.of(kind, name, null, asker.reader));
      }
    }
  }

  void open(Object file, Object how) {
    if (how instanceof Integer) {
      read(file);
      if (((Integer) how & READ_WRITE) != 0) {
        write(file, false);
      }
    } else if (how != null) {
      open(file, (Set<?>) how);
    }
  }

  private void open(Object file, Set<?> options) {
    boolean writes =
        options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND);
    if (!writes || options.contains(StandardOpenOption.READ)) {
      read(file);
    }
    if (writes && options.contains(StandardOpenOption.CREATE_NEW)) {
      changeIf(false, file);
    } else if (writes) {
      if (!options.contains(StandardOpenOption.CREATE)) {
        ask("exists", file);
      }
      write(file, false);
    }
  }

  void write(Object file, boolean created) {
    String name = locations.of(file);
    if (name != null && callers.of(Need.ACTION) != Asker.NOBODY) {
      originals.change(name, created);
      Slots.hit(slots.of("write", name, null, null));
    }
  }

  /** Making what is there, or deleting what is not, changes nothing and tells that much. */
  void changeIf(boolean exists, Object file) {
    String name = locations.of(file);
    if (name == null) {
      return;
    }
    if (originals.exists(name) == exists) {
      write(name, false);
    } else {
      ask("exists", name);
    }
  }

  void copy(Object source, Object target) {
    read(source);
    write(target, false);
  }

  void move(Object source, Object target) {
    copy(source, target);
    changeIf(true, source);
  }

  /** Whoever reads a link gets its maker's inputs, so the maker reads the target. */
  void link(Object link, Object target) {
    String name = locations.of(link);
    if (name != null && locations.of(target) != null) {
      copy(locations.path(name).resolveSibling((Path) target), link);
    }
  }
}
