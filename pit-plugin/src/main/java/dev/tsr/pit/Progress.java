package dev.tsr.pit;

import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.pitest.mutationtest.ClassMutationResults;
import org.pitest.mutationtest.ListenerArguments;
import org.pitest.mutationtest.MutationResultListener;
import org.pitest.mutationtest.MutationResultListenerFactory;

/** Prints how far PIT is. The build shows the lines of a command that start with "tsr: ". */
public final class Progress implements MutationResultListenerFactory, MutationResultListener {
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final AtomicInteger EXPECTED = new AtomicInteger();

  private int done;
  private long lastShown;

  static void expect(int mutants) {
    EXPECTED.addAndGet(mutants);
  }

  @Override
  public void runStart() {
    show();
  }

  @Override
  public void handleMutationResult(ClassMutationResults results) {
    done += results.getMutations().size();
    if (System.nanoTime() - lastShown > QUIET_NANOS) {
      show();
    }
  }

  @Override
  public void runEnd() {}

  private void show() {
    lastShown = System.nanoTime();
    System.out.printf(Locale.ROOT, "%ntsr: PIT has run %,d of %,d mutants%n", done, EXPECTED.get());
  }

  @Override
  public MutationResultListener getListener(Properties properties, ListenerArguments arguments) {
    return this;
  }

  @Override
  public String name() {
    return "TSR_PROGRESS";
  }

  @Override
  public String description() {
    return "Progress for the log of a tsr build";
  }
}
