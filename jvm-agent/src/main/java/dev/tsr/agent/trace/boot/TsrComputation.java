package dev.tsr.agent.trace.boot;

import java.util.function.Function;

/**
 * Stands in for the function of a memo's {@code computeIfAbsent}, so that a call which finds its
 * value is not taken for one that computed it.
 */
public final class TsrComputation implements Function<Object, Object> {
  private final Function<Object, Object> function;
  private final int site;

  private TsrComputation(Function<Object, Object> function, int site) {
    this.function = function;
    this.site = site;
  }

  public static Function<Object, Object> of(Function<Object, Object> function, int site) {
    return function == null ? null : new TsrComputation(function, site);
  }

  @Override
  public Object apply(Object key) {
    TsrProbe.store(null, site);
    return function.apply(key);
  }
}
