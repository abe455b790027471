package dev.tsr.it.safety;

import java.util.Set;
import java.util.function.Consumer;

/**
 * One change to a checkout.
 *
 * @param runs of a harmless edit, exactly the tests that it may bring back
 */
record Edit(String kind, String name, Effect effect, Set<String> runs, Consumer<Checkout> change) {
  enum Effect {
    BREAKS,
    MAY_BREAK,
    HARMLESS
  }

  @Override
  public String toString() {
    return kind + ": " + name;
  }
}
