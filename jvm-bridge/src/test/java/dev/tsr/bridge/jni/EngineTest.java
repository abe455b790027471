package dev.tsr.bridge.jni;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Runs against the library that {@code cargo xtask} has put in {@code target/native}. */
class EngineTest {
  private static final String REQUEST = "{\"request\":\"includes\",\"execution\":{}}";

  @TempDir private Path dir;

  @AfterEach
  void clearProperties() {
    System.clearProperty("tsr.native.library");
    System.clearProperty("tsr.native.dir");
  }

  @Test
  void theEnginesErrorBecomesAnExceptionWithItsTextIntact() {
    String request = "{\"request\":\"prüfe 😀\"}";
    assertSays(
        assertThrows(EngineException.class, () -> Engine.load().execute(request)), "prüfe 😀");
    assertEquals("false", Engine.load().execute(REQUEST));
  }

  @Test
  void eachClassLoaderLoadsItsOwnCopy() throws Throwable {
    assertEquals("false", askInNewLoader());
    assertEquals("false", askInNewLoader());
  }

  @Test
  void aNamedLibraryServesManyClassLoadersToo() throws Throwable {
    Path library = dir.resolve("engine");
    String loads = NativeLibrary.loadBundled(Platform.current()).replace("the plugin's ", "");
    try (InputStream bundled = Engine.class.getResourceAsStream(loads)) {
      Files.copy(bundled, library);
    }
    System.setProperty("tsr.native.library", library.toString());
    assertEquals("false", askInNewLoader());
    assertEquals("false", askInNewLoader());
  }

  @Test
  void aNamedLibraryHasNoFallback() {
    Engine.load();
    System.setProperty("tsr.native.library", dir.resolve("missing.so").toString());
    assertUnavailable(EngineTest::askInNewLoader, "missing.so", "tsr.native.library");
    assertUnavailable(Engine::load, "tsr.native.library has changed", "restart");
  }

  @Test
  void anUnusableFolderIsNamedWithTheProperty() throws Exception {
    System.setProperty("tsr.native.dir", Files.createFile(dir.resolve("a-file")).toString());
    assertUnavailable(EngineTest::askInNewLoader, "a-file", "-Dtsr.native.dir");
  }

  @Test
  void anUnknownPlatformIsToldWhichTheJarHolds() {
    assertUnavailable(
        () -> NativeLibrary.loadBundled(singletonList("plan9-mips")),
        "plan9-mips",
        Platform.current().get(0).replace("-musl", ""));
  }

  @Test
  void anotherProtocolIsRefusedWithBothVersionsAndTheFile() {
    assertUnavailable(
        () -> Engine.requireProtocol(99, "old.so"), "old.so speaks protocol 99", "protocol 2;");
  }

  @Test
  void linuxTriesBothCLibrariesAndOtherSystemsHaveOneName() {
    assertEquals(
        asList("linux-x86_64", "linux-x86_64-musl"), Platform.candidates("Linux", "amd64", false));
    assertEquals(
        asList("linux-x86_64-musl", "linux-x86_64"), Platform.candidates("Linux", "amd64", true));
    assertEquals(singletonList("macos-aarch64"), Platform.candidates("Mac OS X", "arm64", false));
    assertEquals(
        singletonList("windows-x86_64"), Platform.candidates("Windows 11", "amd64", false));
  }

  @Test
  void oldCopiesAreSweptAndYoungOnesLeft() throws Exception {
    File old = new LibraryCopy(dir).file().toFile();
    assertTrue(old.createNewFile() && old.getParentFile().setLastModified(0));
    File young = new LibraryCopy(dir).file().toFile();
    new LibraryCopy(dir).close();
    assertArrayEquals(new File[] {young.getParentFile()}, dir.toFile().listFiles());
  }

  private static Object askInNewLoader() throws Throwable {
    URL[] bridge = {Engine.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(bridge, null)) {
      Class<?> engine = loader.loadClass(Engine.class.getName());
      return engine
          .getMethod("execute", String.class)
          .invoke(engine.getMethod("load").invoke(null), REQUEST);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static void assertUnavailable(Executable load, String... texts) {
    Exception failure = assertThrows(RuntimeException.class, load);
    assertEquals(EngineUnavailableException.class.getName(), failure.getClass().getName());
    assertSays(failure, texts);
  }

  private static void assertSays(Exception failure, String... texts) {
    for (String text : texts) {
      assertTrue(failure.getMessage().contains(text), failure.getMessage());
    }
  }
}
