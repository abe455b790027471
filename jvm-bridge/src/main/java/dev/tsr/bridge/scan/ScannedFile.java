package dev.tsr.bridge.scan;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import org.jacoco.core.internal.instr.InstrSupport;
import org.objectweb.asm.ClassReader;

/**
 * One file of a class path entry: a class, as JSON, or a resource, as its fingerprint or content.
 */
final class ScannedFile {
  final boolean isClass;
  final String text;

  private ScannedFile(boolean isClass, String text) {
    this.isClass = isClass;
    this.text = text;
  }

  static ScannedFile of(Entry entry, String path, boolean withProbes, String[] whole)
      throws IOException {
    if (!path.endsWith(".class")) {
      return resource(entry, path, whole);
    }
    byte[] bytes = entry.read(path);
    ClassReader reader;
    ClassFingerprint fingerprint;
    try {
      reader = InstrSupport.classReaderFor(bytes);
      fingerprint = new ClassFingerprint(bytes, reader);
    } catch (RuntimeException unparsable) {
      return resource(entry, path, whole);
    }
    if (!isLoadable(path, fingerprint.name)) {
      return new ScannedFile(false, fingerprint.hex());
    }
    try {
      return describe(fingerprint, withProbes ? new ProbeMap(bytes, reader) : null);
    } catch (RuntimeException e) {
      // Going on without its probes would drop the tests that alone cover this class.
      throw new IOException("JaCoCo cannot analyse " + path + ": " + e.getMessage(), e);
    }
  }

  private static ScannedFile resource(Entry entry, String path, String[] whole) throws IOException {
    for (String ending : whole) {
      if (path.endsWith(ending)) {
        return new ScannedFile(false, new String(entry.read(path), StandardCharsets.ISO_8859_1));
      }
    }
    return new ScannedFile(false, Hash.hex(entry.checksum(path)));
  }

  /** A class file in the wrong folder is a test's data, and a module descriptor is no class. */
  private static boolean isLoadable(String path, String name) {
    int start = path.startsWith("META-INF/versions/") ? path.indexOf('/', 18) + 1 : 0;
    return path.startsWith(name, start)
        && path.length() == start + name.length() + ".class".length()
        && !name.equals("module-info");
  }

  private static ScannedFile describe(ClassFingerprint type, ProbeMap probes) throws IOException {
    StringWriter text = new StringWriter(256);
    JsonWriter json = new JsonWriter(text).beginObject();
    json.name("name").value(type.name.replace('/', '.'));
    json.name("fingerprint").value(type.hex());
    json.name("annotations").beginObject();
    for (Map.Entry<String, String> annotation : type.annotations.runTimeHashes().entrySet()) {
      json.name(annotation.getKey()).value(annotation.getValue());
    }
    json.endObject();
    writeNames(json.name("supertypes"), type.supertypes);
    writeNames(json.name("reads"), type.constants.reads());
    writeNames(json.name("calls"), type.constants.calls());
    json.name("hasCode").value(type.hasCode);
    if (probes != null) {
      probes.write(json.name("coverage"));
    }
    json.endObject();
    return new ScannedFile(true, text.toString());
  }

  private static void writeNames(JsonWriter json, Collection<String> names) throws IOException {
    json.beginArray();
    for (String name : names) {
      json.value(name.replace('/', '.'));
    }
    json.endArray();
  }
}
