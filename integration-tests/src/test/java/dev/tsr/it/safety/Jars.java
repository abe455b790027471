package dev.tsr.it.safety;

import dev.tsr.it.harness.Io;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FileUtils;

/** Packs files into jars. */
final class Jars {
  private Jars() {}

  /** A jar of all that is in a folder, beneath {@code home} and named after its content. */
  static Path of(Path folder, Path home) {
    Map<Path, byte[]> content = new TreeMap<>();
    Checkout.files(folder)
        .forEach(file -> content.put(folder.relativize(file), Checkout.read(file)));
    byte[] bytes = packed(content);
    Path jar = home.resolve(UUID.nameUUIDFromBytes(bytes).toString()).resolve("main.jar");
    if (!Files.exists(jar)) {
      Io.run(() -> FileUtils.writeByteArrayToFile(jar.toFile(), bytes));
    }
    return jar;
  }

  /** The same files give the same bytes. Folders get entries, as build tools give them. */
  static byte[] packed(Map<Path, byte[]> content) {
    Map<String, byte[]> entries = new TreeMap<>();
    content.forEach(
        (file, bytes) -> {
          entries.put(file.toString().replace(File.separatorChar, '/'), bytes);
          for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            entries.put(folder.toString().replace(File.separatorChar, '/') + "/", new byte[0]);
          }
        });
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Io.run(
        () -> {
          try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
              ZipEntry header = new ZipEntry(entry.getKey());
              header.setTime(0);
              zip.putNextEntry(header);
              zip.write(entry.getValue());
            }
          }
        });
    return bytes.toByteArray();
  }
}
