package dev.tsr.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Installed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Puts faults into a built Maven module, one at a time, and takes them out again. It runs only when
 * it is named, on the JUnit Platform or JUnit 4.12 and later. Its properties, after {@code
 * it.safety.}:
 *
 * <ul>
 *   <li>{@code module}: the module's folder
 *   <li>{@code count}, {@code seed}: how many faults to try, and which
 *   <li>{@code classPath}: its dependencies, if Maven cannot list them. Folders get faults too
 *   <li>{@code argLine}, {@code excludes}: JVM flags, and a pattern of test classes to leave out
 *   <li>{@code quick}: whether to report what {@code quick} catches, and its time
 * </ul>
 */
class AnyModuleCheck {
  @Test
  void noFaultHidesAFailure() {
    Checkout checkout =
        Modules.built(
            Installed.path("it.safety.module").toAbsolutePath(),
            System.getProperty("it.safety.classPath"));
    checkout
        .setup()
        .flags()
        .addAll(
            Pattern.compile("\\S+")
                .matcher(System.getProperty("it.safety.argLine", ""))
                .results()
                .map(flag -> flag.group())
                .toList());
    List<Path> folders = new ArrayList<>(checkout.siblings());
    folders.add(checkout.output("main"));
    Faults faults = new Faults(folders);
    try (Bench bench = new Bench(checkout, () -> {})) {
      System.out.println("fail unedited: " + bench.broken() + "\nalways run: " + bench.always);
      for (int left = Integer.getInteger("it.safety.count", 20); left > 0; left--) {
        bench.check(bench.any(left % 2 == 0 ? faults.throwing : faults.subtle));
      }
      assertThat(bench.tally.problems).isEmpty();
    }
  }
}
