package dev.tsr.bridge.jni;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.UUID;

/** The jars for other JVMs. They travel inside this jar, so a build resolves nothing more. */
public final class Bundled {
  private Bundled() {}

  /** Writes tsr's agent into {@code dir}, and returns its path. */
  public static Path extractAgent(Path dir) throws IOException {
    return extract("tsr-agent.jar", dir);
  }

  /** Writes JaCoCo's agent into {@code dir}, and returns its path. */
  public static Path extractJacoco(Path dir) throws IOException {
    return extract("jacoco-agent.jar", dir);
  }

  /** Writes tsr's plugin for PIT into {@code dir}, and returns its path. */
  public static Path extractPitPlugin(Path dir) throws IOException {
    return extract("tsr-pit-plugin.jar", dir);
  }

  /** A running JVM may have the jar open, so it is never rewritten in place or without need. */
  private static Path extract(String name, Path dir) throws IOException {
    byte[] jar = read(name);
    Path target = dir.resolve(name);
    if (!Files.isRegularFile(target) || !Arrays.equals(jar, Files.readAllBytes(target))) {
      Files.createDirectories(dir);
      Path partial = Files.write(dir.resolve(name + "." + UUID.randomUUID()), jar);
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    }
    return target;
  }

  private static byte[] read(String name) throws IOException {
    try (InputStream in = Bundled.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IOException("the plugin's jar lacks " + name + "; install the plugin again");
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        bytes.write(buffer, 0, count);
      }
      return bytes.toByteArray();
    }
  }
}
