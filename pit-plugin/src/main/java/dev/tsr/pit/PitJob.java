package dev.tsr.pit;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.pitest.mutationtest.commandline.OptionsParser;
import org.pitest.mutationtest.commandline.ParseResult;
import org.pitest.mutationtest.commandline.PluginFilter;
import org.pitest.mutationtest.config.PluginServices;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.mutationtest.tooling.EntryPoint;

/**
 * The main class of PIT's JVM. Its job comes in a file, because a command line has a length limit,
 * and PIT's own splits paths and JVM arguments at their commas.
 */
public final class PitJob {
  /** PIT makes its plugins itself, so they find the job here. */
  private static PitJob current;

  private List<String> arguments;
  private List<String> jvmArguments;
  private List<String> classPath;
  private Set<String> mutants;

  private PitJob() {}

  public static void main(String[] args) throws IOException {
    try (Reader job = Files.newBufferedReader(Paths.get(args[0]))) {
      current = new Gson().fromJson(job, PitJob.class);
    }
    current.run();
  }

  static boolean wants(String mutant) {
    return current.mutants == null || current.mutants.contains(mutant);
  }

  private void run() {
    PluginServices plugins = PluginServices.makeForContextLoader();
    ParseResult parsed =
        new OptionsParser(new PluginFilter(plugins)).parse(arguments.toArray(new String[0]));
    if (!parsed.isOk()) {
      throw new IllegalArgumentException(parsed.getErrorMessage().orElse("PIT refuses its job"));
    }
    ReportOptions options = parsed.getOptions();
    options.addChildJVMArgs(jvmArguments);
    options.getClassPathElements().addAll(classPath);
    new EntryPoint()
        .execute(null, options, plugins, Collections.emptyMap())
        .getError()
        .ifPresent(
            error -> {
              throw new IllegalStateException(error);
            });
  }
}
