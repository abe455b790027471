package dev.tsr.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Io;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;

/** Compiles as Maven does, in this JVM. */
final class Javac {
  /** Where annotation processors list the classes that they wrote. */
  private static final String GENERATED = "META-INF/micronaut";

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();

  /** It keeps the jars open. */
  private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);

  /** Returns the class files by their relative paths. */
  Map<Path, byte[]> compile(List<Path> sources, Checkout checkout) {
    return Io.get(
        () -> {
          Path out = Files.createTempDirectory(checkout.scratch, "javac");
          files.setLocationFromPaths(StandardLocation.CLASS_PATH, checkout.classPath());
          files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(out));
          files.setLocationFromPaths(StandardLocation.SOURCE_OUTPUT, List.of(out));
          files.setLocationFromPaths(
              StandardLocation.ANNOTATION_PROCESSOR_PATH, checkout.libraries());
          StringWriter log = new StringWriter();
          List<String> options = List.of("-g", "-source", "17", "-target", "17");
          boolean compiled =
              compiler
                  .getTask(
                      log, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                  .call();
          assertThat(compiled).as(log::toString).isTrue();
          Map<Path, byte[]> classes = new TreeMap<>();
          Checkout.files(out)
              .forEach(file -> classes.put(out.relativize(file), Checkout.read(file)));
          FileUtils.deleteDirectory(out.toFile());
          return classes;
        });
  }

  /** Compiles one package anew. A fixture's packages don't use each other. */
  void rebuild(Path pack, Checkout checkout) {
    for (String sourceSet : List.of("main", "test")) {
      Path folder = checkout.dir.resolve("src").resolve(sourceSet).resolve("java").resolve(pack);
      List<Path> sources = Checkout.files(folder);
      if (!sources.isEmpty()) {
        Path output = checkout.output(sourceSet);
        Checkout.files(output.resolve(pack)).stream()
            .filter(file -> file.toString().endsWith(".class"))
            .forEach(file -> checkout.write(file, null));
        Checkout.files(output.resolve(GENERATED)).forEach(file -> checkout.write(file, null));
        compile(sources, checkout)
            .forEach((file, bytes) -> checkout.write(output.resolve(file), bytes));
      }
    }
  }
}
