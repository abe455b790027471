package dev.tsr.gradle;

import dev.tsr.bridge.Log;
import org.gradle.api.logging.Logger;
import org.gradle.api.logging.Logging;

/** Shows the engine's messages at Gradle's default level. */
final class GradleLog implements Log {
  private static final Logger LOGGER = Logging.getLogger(TsrPlugin.class);

  @Override
  public void info(String message) {
    LOGGER.lifecycle(message);
  }

  @Override
  public void warn(String message) {
    LOGGER.warn(message);
  }
}
