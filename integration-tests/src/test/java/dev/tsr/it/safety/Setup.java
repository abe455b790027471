package dev.tsr.it.safety;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a POM would say.
 *
 * @param jars by name and in order. They come before the dependencies that Maven resolved
 * @param settings tsr's, such as {@code guard}
 */
record Setup(
    List<String> flags,
    Map<String, String> variables,
    Map<String, Path> jars,
    Map<String, String> settings) {
  Setup() {
    this(List.of("-ea"), Map.of(), Map.of(), Map.of());
  }

  Setup {
    flags = new ArrayList<>(flags);
    variables = new TreeMap<>(variables);
    jars = new LinkedHashMap<>(jars);
    settings = new TreeMap<>(settings);
  }

  Setup copy() {
    return new Setup(flags, variables, jars, settings);
  }

  boolean startsJvmAs(Setup other) {
    return flags.equals(other.flags) && variables.equals(other.variables);
  }
}
