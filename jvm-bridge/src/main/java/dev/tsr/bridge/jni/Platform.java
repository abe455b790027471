package dev.tsr.bridge.jni;

import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Names the folders in the jar that may hold a machine's library. */
final class Platform {
  private Platform() {}

  /** This machine's folders, the likeliest first. */
  static List<String> current() {
    return candidates(
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Files.exists(Paths.get("/lib/ld-musl-x86_64.so.1"))
            || Files.exists(Paths.get("/lib/ld-musl-aarch64.so.1")));
  }

  /** A glibc host can have musl installed, so on Linux the C library is only a guess. */
  static List<String> candidates(String osName, String osArch, boolean hasMusl) {
    String os = os(osName.toLowerCase(Locale.ROOT));
    String name = os + "-" + architecture(osArch.toLowerCase(Locale.ROOT));
    if (!os.equals("linux")) {
      return Collections.singletonList(name);
    }
    return hasMusl ? Arrays.asList(name + "-musl", name) : Arrays.asList(name, name + "-musl");
  }

  /** Every folder that a jar may hold. */
  static List<String> all() {
    List<String> names = new ArrayList<>();
    for (String os : Arrays.asList("linux", "mac", "windows")) {
      names.addAll(candidates(os, "x86_64", false));
      names.addAll(candidates(os, "aarch64", false));
    }
    return names;
  }

  static String libraryFile(String platform) {
    if (platform.startsWith("windows")) {
      return "tsr_jni.dll";
    }
    return platform.startsWith("macos") ? "libtsr_jni.dylib" : "libtsr_jni.so";
  }

  private static String os(String name) {
    if (name.startsWith("mac") || name.equals("darwin")) {
      return "macos";
    }
    return name.startsWith("windows") ? "windows" : name;
  }

  private static String architecture(String name) {
    if (name.equals("amd64")) {
      return "x86_64";
    }
    return name.equals("arm64") ? "aarch64" : name;
  }
}
