package dev.tsr.agent.hook;

/** Follows one framework through its {@link Site sites}. */
public interface Adapter {
  /** Called as a site's method begins. It may replace arguments; primitive ones are null. */
  Exit enter(Site site, Object receiver, Object[] arguments) throws Exception;
}
