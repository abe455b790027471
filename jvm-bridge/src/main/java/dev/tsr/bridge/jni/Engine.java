package dev.tsr.bridge.jni;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;

/** The Rust engine, in this process. It keeps no state, so any number of threads may call it. */
public final class Engine {
  private static final int PROTOCOL_VERSION = 2;

  private static Engine loaded;

  private final String override;
  private final String origin;

  private Engine(String override, String origin) {
    this.override = override;
    this.origin = origin;
  }

  /**
   * Loads the native library, once for each class loader.
   *
   * @throws EngineUnavailableException if it cannot be loaded, or belongs to another release
   */
  public static synchronized Engine load() {
    String override = System.getProperty(NativeLibrary.LIBRARY_PROPERTY);
    if (loaded == null) {
      loaded = new Engine(override, NativeLibrary.load(override));
    } else if (!Objects.equals(override, loaded.override)) {
      throw new EngineUnavailableException(
          NativeLibrary.LIBRARY_PROPERTY
              + " has changed since this JVM loaded "
              + loaded.origin
              + "; restart the build's daemon");
    }
    try {
      requireProtocol(protocolVersion(), loaded.origin);
    } catch (UnsatisfiedLinkError e) {
      throw new EngineUnavailableException(
          loaded.origin + " is not tsr's library; unset " + NativeLibrary.LIBRARY_PROPERTY, e);
    }
    return loaded;
  }

  static void requireProtocol(int found, String origin) {
    if (found != PROTOCOL_VERSION) {
      throw new EngineUnavailableException(
          origin
              + " speaks protocol "
              + found
              + ", but this plugin speaks protocol "
              + PROTOCOL_VERSION
              + "; use the library of the plugin's own release");
    }
  }

  /**
   * Answers one JSON request.
   *
   * @throws EngineException if the engine refuses it, or panics
   */
  public String execute(String json) {
    return new String(execute(json.getBytes(UTF_8)), UTF_8);
  }

  private static native byte[] execute(byte[] json);

  private static native int protocolVersion();
}
