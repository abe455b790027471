package dev.tsr.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tsr.bridge.jni.Engine;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/** Holds the direction of the dependencies between the Java parts. */
class LayersTest {
  private static final String AGENT = "dev.tsr.agent.Agent";
  private static final String NEVER_LOADED = "com/google/errorprone/annotations/.*";

  @Test
  void theBridgeKnowsNeitherBuildToolNorThePlugins() throws Exception {
    String allowed = "(javax?|dev/tsr/bridge|com/google/gson|org/(jacoco|objectweb))/.*";
    assertEquals(Collections.emptySet(), strangers(classesBeside(Engine.class), allowed));
  }

  @Test
  void thePluginForPitKnowsOnlyPitAndThePlatform() throws Exception {
    Class<?> job = Class.forName("dev.tsr.pit.PitJob", false, getClass().getClassLoader());
    List<ClassNode> classes = classesBeside(job);
    classes.forEach(type -> assertTrue(type.name.startsWith("dev/tsr/pit/"), type.name));
    String allowed = "(javax?|dev/tsr/pit|org/(pitest|junit/platform))/.*";
    assertEquals(Collections.emptySet(), strangers(classes, allowed + "|" + NEVER_LOADED));
  }

  @Test
  void theLoaderAndTheScannerKnowNothingAboveThem() throws Exception {
    for (String part : new String[] {"dev/tsr/bridge/jni/", "dev/tsr/bridge/scan/"}) {
      List<ClassNode> classes = classesBeside(Engine.class);
      classes.removeIf(type -> !type.name.startsWith(part));
      assertEquals(Collections.emptySet(), strangers(classes, part + ".*|(?!dev/tsr/).*"));
    }
  }

  @Test
  void theAgentStandsAlone() throws Exception {
    List<ClassNode> classes = classesBeside(Class.forName(AGENT));
    for (ClassNode type : classes) {
      // The probes are defined in java.lang, where every loader sees them.
      assertTrue(
          type.name.matches("dev/tsr/agent/.*|java/lang/Tsr\\w+"), type.name + " is not relocated");
      type.methods.forEach(method -> assertEquals(0, method.access & Opcodes.ACC_NATIVE));
    }
    // The test frameworks are the user's own, and load only where they are present.
    String allowed = "(javax?|dev/tsr/agent|junit|org/(junit|testng|opentest4j))/.*";
    assertEquals(Collections.emptySet(), strangers(classes, allowed + "|" + NEVER_LOADED));
  }

  private static Set<String> strangers(List<ClassNode> classes, String allowed) {
    assertFalse(classes.isEmpty());
    Set<String> names = new TreeSet<>();
    Remapper collector =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            names.add(name);
            return name;
          }
        };
    classes.forEach(type -> type.accept(new ClassRemapper(new ClassNode(), collector)));
    names.removeIf(name -> name.matches(allowed));
    return names;
  }

  private static List<ClassNode> classesBeside(Class<?> member) throws Exception {
    Path entry = Paths.get(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    if (Files.isDirectory(entry)) {
      return classesIn(entry);
    }
    try (FileSystem jar = FileSystems.newFileSystem(entry, (ClassLoader) null)) {
      return classesIn(jar.getPath("/"));
    }
  }

  private static List<ClassNode> classesIn(Path root) throws IOException {
    List<ClassNode> classes = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.collect(Collectors.toList())) {
        if (file.toString().endsWith(".class")) {
          ClassNode type = new ClassNode();
          new ClassReader(Files.readAllBytes(file)).accept(type, 0);
          classes.add(type);
        }
      }
    }
    return classes;
  }
}
