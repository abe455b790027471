package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.boot.TsrHooks;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Set;

/**
 * Tries the hooks on a JDK that they were not tested on. Weaving only shows that a method is still
 * there, not that calls still go through it.
 */
final class SelfCheck extends TsrHooks {
  private final Signal[] signals = Signal.values();
  private final Set<Signal> heard = EnumSet.noneOf(Signal.class);

  private SelfCheck() {}

  /**
   * Throws if one of {@code classes} is missing or a call goes unheard. It takes over the hooks.
   */
  static void run(Set<String> classes, File folder) throws IOException, ClassNotFoundException {
    SelfCheck check = new SelfCheck();
    TsrHooks.start(check);
    for (String name : classes) {
      Class.forName(name.replace('/', '.'), false, null);
    }
    File file = new File(folder, "check" + System.nanoTime());
    check.heard.clear();
    check.streams(file);
    check.paths(file.toPath());
    check.others();
  }

  private void streams(File file) throws IOException {
    new FileOutputStream(file).close();
    expect(Signal.WRITE, "FileOutputStream");
    new FileInputStream(file).close();
    expect(Signal.READ, "FileInputStream");
    new RandomAccessFile(file, "r").close();
    expect(Signal.OPEN, "RandomAccessFile");
    file.delete();
    expect(Signal.DELETE, "File.delete");
  }

  private void paths(Path path) throws IOException {
    Files.write(path, new byte[1]);
    expect(Signal.OPEN, "Files.write");
    Files.readAllBytes(path);
    expect(Signal.OPEN, "Files.readAllBytes");
    Files.newInputStream(path).close();
    expect(Signal.OPEN, "Files.newInputStream");
    FileChannel.open(path).close();
    expect(Signal.OPEN, "FileChannel.open");
    Files.exists(path);
    expect(heard.contains(Signal.ACCESS) ? Signal.ACCESS : Signal.EXISTS, "Files.exists");
    Files.isDirectory(path);
    expect(Signal.EXISTS, "Files.isDirectory");
    Files.isRegularFile(path);
    expect(Signal.EXISTS, "Files.isRegularFile");
    Files.isWritable(path);
    expect(heard.contains(Signal.ACCESS) ? Signal.ACCESS : Signal.PERMISSIONS, "Files.isWritable");
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    expect(Signal.HANDLE, "Files.readAttributes");
    attributes.size();
    expect(Signal.SIZE, "BasicFileAttributes.size");
    Files.newDirectoryStream(path.getParent()).close();
    expect(Signal.LIST, "Files.newDirectoryStream");
    Files.delete(path);
    expect(Signal.DELETE, "Files.delete");
  }

  private void others() throws ClassNotFoundException {
    System.getProperties().getProperty("tsr.check");
    expect(Signal.TABLE_LOOKUP, "Properties.getProperty");
    System.getProperties().stringPropertyNames();
    expect(Signal.TABLE_WALK, "Properties.stringPropertyNames");
    System.getenv().get("TSR_CHECK");
    expect(Signal.VARIABLE, "System.getenv");
    new HashMap<>(System.getenv()).clear();
    expect(
        System.getenv().isEmpty() ? Signal.VARIABLES_GIVEN : Signal.VARIABLES,
        "copying System.getenv()");
    ClassLoader.getSystemResource("tsr-check");
    expect(Signal.RESOURCE, "ClassLoader.getSystemResource");
    Class.forName("java.lang.Object");
    expect(Signal.FOR_NAME, "Class.forName");
    Object.class.getAnnotations();
    expect(Signal.ANNOTATIONS, "Class.getAnnotations");
  }

  private void expect(Signal signal, String call) {
    if (!heard.contains(signal)) {
      throw new IllegalStateException(call + " goes unseen; a newer tsr may know this JDK");
    }
    heard.clear();
  }

  @Override
  protected void observe(int signal, Object subject, Object detail, Object context) {
    heard.add(signals[signal]);
  }

  @Override
  protected boolean isObserving() {
    return true;
  }
}
