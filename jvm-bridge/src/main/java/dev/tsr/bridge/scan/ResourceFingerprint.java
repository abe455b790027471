package dev.tsr.bridge.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * Hashes a resource without the stamps that say when, where and by whom it was built. They differ
 * in each build, and would bring every test back.
 */
final class ResourceFingerprint {
  private static final Pattern MANIFEST_STAMP =
      Pattern.compile(
          "^(Bnd-LastModified|Implementation-Build|SCM-Revision"
              + "|Buil[dt]-(At|By|Date|Host|Jdk|Number|On|OS|Revision|Time|Timestamp)): .*\\R( .*\\R)*",
          Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);

  /** The comment that {@code Properties.store} adds. */
  private static final Pattern PROPERTIES_STAMP =
      Pattern.compile(
          "^#\\w{3} \\w{3} \\d\\d \\d\\d:\\d\\d:\\d\\d \\S+ \\d{4}$", Pattern.MULTILINE);

  private ResourceFingerprint() {}

  static String of(Entry entry, String path) throws IOException {
    if (path.equals("META-INF/MANIFEST.MF")) {
      return without(MANIFEST_STAMP, entry.read(path));
    }
    if (path.endsWith(".properties")) {
      return without(PROPERTIES_STAMP, entry.read(path));
    }
    return Hash.hex(entry.checksum(path));
  }

  private static String without(Pattern stamp, byte[] bytes) {
    byte[] rest = stamp.matcher(new String(bytes, ISO_8859_1)).replaceAll("").getBytes(ISO_8859_1);
    CRC32 crc = new CRC32();
    crc.update(rest);
    return Hash.hex(Entry.checksum(crc.getValue(), rest.length));
  }
}
