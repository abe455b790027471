package dev.tsr.agent.framework.service;

import static dev.tsr.agent.framework.Getters.get;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.FixtureListener;
import dev.tsr.agent.listen.Service;
import java.lang.reflect.Field;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;

/** Reports the containers that Testcontainers starts, and who uses them. */
public final class ServicesAdapter implements Adapter {
  private final FixtureListener listener;

  /** By a container's id, since its own hash may change with its state. */
  private final Map<Object, String> images = Collections.synchronizedMap(new WeakHashMap<>());

  public ServicesAdapter(Session session) {
    listener = session.fixtures();
  }

  @Override
  public Exit enter(Site site, Object container, Object[] arguments) {
    if (site != Site.SERVICE_START) {
      String image = images.get(idOf(container));
      if (image != null) {
        listener.serviceUsed(image, site == Site.SERVICE_CHANGE);
      }
      return Exit.NONE;
    }
    Consumer<Service> started = listener.serviceStarting();
    return Exit.judging(
        threw ->
            started.accept(
                threw ? Service.unknown("an image that didn't start") : describe(container)));
  }

  /** What an unknown release doesn't tell leaves its container outside. */
  private Service describe(Object container) {
    String image = container.getClass().getName();
    try {
      image = (String) get(container, "getDockerImageName");
      Object info = get(container, "getContainerInfo");
      URI daemon = daemon(container);
      Object policy = field(get(container, "getImage"), "imagePullPolicy");
      if (!"unix".equals(daemon.getScheme())
          || (Boolean) field(container, "shouldBeReused")
          || !policy.getClass().getName().equals("org.testcontainers.images.DefaultPullPolicy")) {
        return Service.unknown(image);
      }
      Service service =
          new Service(
              image,
              (String) get(info, "getImageId"),
              daemon.getPath(),
              (String) get(container, "getHost"));
      Map<?, ?> ports = (Map<?, ?>) get(info, "getNetworkSettings", "getPorts", "getBindings");
      for (Object bindings : ports.values()) {
        for (Object binding : bindings == null ? new Object[0] : (Object[]) bindings) {
          service.ports.add(Integer.valueOf((String) get(binding, "getHostPortSpec")));
        }
      }
      for (Object bind : (List<?>) get(container, "getBinds")) {
        service.mounts.add((String) get(bind, "getPath"));
      }
      service.isNetworked =
          get(container, "getNetwork") != null || get(container, "getNetworkMode") != null;
      images.put(idOf(container), image);
      boolean hasVolume = service.mounts.stream().anyMatch(path -> !path.startsWith("/"));
      return hasVolume ? Service.unknown(image) : service;
    } catch (ReflectiveOperationException | RuntimeException unknown) {
      return Service.unknown(image);
    }
  }

  private static URI daemon(Object container) throws ReflectiveOperationException {
    Class<?> factory =
        Class.forName(
            "org.testcontainers.DockerClientFactory", false, container.getClass().getClassLoader());
    return (URI)
        get(factory.getMethod("instance").invoke(null), "getTransportConfig", "getDockerHost");
  }

  /** Its getter is among the hooks. */
  private static Object idOf(Object container) {
    try {
      return field(container, "containerId");
    } catch (ReflectiveOperationException noGenericContainer) {
      return null;
    }
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field :
          type.getName().startsWith("org.testcontainers.")
              ? type.getDeclaredFields()
              : new Field[0]) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field.get(owner);
        }
      }
    }
    throw new NoSuchFieldException(name);
  }
}
