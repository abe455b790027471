package dev.tsr.agent.listen;

import java.util.ArrayList;
import java.util.List;

/** A container that the tests have started. */
public final class Service {
  public final String image;

  /** Null if it may outlive the run, or if a later build can't check its image. */
  public final String imageId;

  /** The path of the daemon's socket. */
  public final String daemon;

  public final String host;
  public final List<Integer> ports = new ArrayList<>();

  /** The paths of this machine that it can read. */
  public final List<String> mounts = new ArrayList<>();

  /** Whether it has joined a network, on which other containers may reach it. */
  public boolean isNetworked;

  public Service(String image, String imageId, String daemon, String host) {
    this.image = image;
    this.imageId = imageId;
    this.daemon = daemon;
    this.host = host;
  }

  /** One that stays outside. */
  public static Service unknown(String image) {
    return new Service(image, null, null, null);
  }
}
