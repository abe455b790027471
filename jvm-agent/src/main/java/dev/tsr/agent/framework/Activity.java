package dev.tsr.agent.framework;

/** What a framework can be doing, and inside what that is still part of the build's own run. */
public enum Activity {
  PLATFORM_DISCOVERY,
  PLATFORM_RUN,
  VINTAGE_ENGINE,
  TESTNG_ENGINE,
  JUNIT4_DISCOVERY,
  JUNIT4_RUN,
  JUNIT3_RUN,
  TESTNG_RUN;

  boolean belongsIn(Activity outer) {
    switch (this) {
      case VINTAGE_ENGINE:
      case TESTNG_ENGINE:
        return outer == PLATFORM_RUN;
      case JUNIT4_DISCOVERY:
        return outer == null || outer == PLATFORM_DISCOVERY || outer == JUNIT4_DISCOVERY;
      case JUNIT4_RUN:
        return outer == null || outer == VINTAGE_ENGINE;
      case TESTNG_RUN:
        return outer == null || outer == TESTNG_ENGINE;
      default:
        return outer == null;
    }
  }
}
