package dev.tsr.bridge;

/** The build tool's log. */
public interface Log {
  void info(String message);

  void warn(String message);
}
