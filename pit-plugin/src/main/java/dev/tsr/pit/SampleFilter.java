package dev.tsr.pit;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.MutationInterceptorFactory;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/** Leaves PIT only the mutants that the engine drew, which none of its own options can do. */
public final class SampleFilter implements MutationInterceptorFactory, MutationInterceptor {
  /** The last kind to run, so it sees each mutant as the report will name it. */
  @Override
  public InterceptorType type() {
    return InterceptorType.REPORT;
  }

  @Override
  public Collection<MutationDetails> intercept(
      Collection<MutationDetails> mutants, Mutater mutater) {
    List<MutationDetails> wanted =
        mutants.stream().filter(mutant -> PitJob.wants(key(mutant))).collect(Collectors.toList());
    Progress.expect(wanted.size());
    return wanted;
  }

  /** The engine builds the same key from PIT's report. */
  private static String key(MutationDetails mutant) {
    return String.join(
        " ",
        mutant.getClassName().asJavaName(),
        mutant.getMethod() + mutant.getId().getLocation().getMethodDesc(),
        mutant.getMutator(),
        String.valueOf(mutant.getFirstIndex()));
  }

  @Override
  public MutationInterceptor createInterceptor(InterceptorParameters parameters) {
    return this;
  }

  @Override
  public Feature provides() {
    return Feature.named("TSR_SAMPLE").withOnByDefault(true).withDescription(description());
  }

  @Override
  public String description() {
    return "The mutants that tsr asks for";
  }

  @Override
  public void begin(ClassTree mutated) {}

  @Override
  public void end() {}
}
