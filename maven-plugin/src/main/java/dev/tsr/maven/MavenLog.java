package dev.tsr.maven;

import dev.tsr.bridge.Log;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Maven's console. */
final class MavenLog implements Log {
  private final Logger logger = LoggerFactory.getLogger("dev.tsr");

  @Override
  public void info(String message) {
    logger.info("{}", message);
  }

  @Override
  public void warn(String message) {
    logger.warn("{}", message);
  }
}
