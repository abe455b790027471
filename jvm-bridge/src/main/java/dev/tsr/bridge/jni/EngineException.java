package dev.tsr.bridge.jni;

/** The engine refused a request. The message is written for the user. */
public final class EngineException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public EngineException(String message) {
    super(message);
  }
}
