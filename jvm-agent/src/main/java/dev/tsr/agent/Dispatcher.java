package dev.tsr.agent;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Framework;
import dev.tsr.agent.hook.Site;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Passes the calls of woven methods to their framework's adapter, and lets nothing be thrown. */
final class Dispatcher implements BiFunction<String, Object, Object> {
  private final Session session;
  private final ThreadLocal<Deque<Exit>> exits = ThreadLocal.withInitial(ArrayDeque::new);
  private final Map<List<Object>, Adapter> linked = new HashMap<>();
  private final ClassValue<Adapter[]> byReceiver =
      new ClassValue<Adapter[]>() {
        @Override
        protected Adapter[] computeValue(Class<?> type) {
          return new Adapter[Framework.values().length];
        }
      };

  Dispatcher(Session session) {
    this.session = session;
  }

  /** On entry, takes a site and the receiver with its arguments; on exit, null and the result. */
  @Override
  public Object apply(String site, Object value) {
    if (site == null || site.equals(Exit.THROWN)) {
      return exit(value, site != null);
    }
    exits.get().push(enter(Site.valueOf(site), (Object[]) value));
    return null;
  }

  private Exit enter(Site site, Object[] call) {
    try {
      Object[] arguments = Arrays.copyOfRange(call, 1, call.length);
      Exit exit = adapter(site.framework, call[0].getClass()).enter(site, call[0], arguments);
      System.arraycopy(arguments, 0, call, 1, arguments.length);
      return exit;
    } catch (Throwable failure) {
      session.failed(failure);
      return Exit.NONE;
    }
  }

  private Object exit(Object result, boolean threw) {
    try {
      Exit exit = exits.get().pop();
      if (threw) {
        exit.threw();
        return null;
      }
      return exit.exit(result);
    } catch (Throwable failure) {
      session.failed(failure);
      return result;
    }
  }

  private Adapter adapter(Framework framework, Class<?> receiver)
      throws ReflectiveOperationException {
    Adapter[] adapters = byReceiver.get(receiver);
    if (adapters[framework.ordinal()] == null) {
      Class<?> anchor = Class.forName(framework.anchor, false, receiver.getClassLoader());
      adapters[framework.ordinal()] = link(framework, anchor);
    }
    return adapters[framework.ordinal()];
  }

  /** Loads an adapter against the very copy of its framework that called. */
  private synchronized Adapter link(Framework framework, Class<?> anchor)
      throws ReflectiveOperationException {
    // Frameworks may have the same anchor.
    List<Object> key = Arrays.asList(framework, anchor);
    Adapter adapter = linked.get(key);
    if (adapter == null) {
      ClassLoader agent = Dispatcher.class.getClassLoader();
      String prefix = framework.adapter.substring(0, framework.adapter.lastIndexOf('.') + 1);
      ClassLoader parent = anchor.getClassLoader() == null ? agent : anchor.getClassLoader();
      @SuppressWarnings("unchecked")
      ClassLoader own =
          ((BiFunction<String, ClassLoader, ClassLoader>) agent).apply(prefix, parent);
      Class<?> type = own.loadClass(framework.adapter);
      adapter = (Adapter) type.getConstructor(Session.class).newInstance(session);
      linked.put(key, adapter);
    }
    return adapter;
  }
}
