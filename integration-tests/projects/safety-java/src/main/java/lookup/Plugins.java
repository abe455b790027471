package lookup;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.ServiceLoader;

public class Plugins {
  private static final ServiceLoader<Plugin> LOADER = ServiceLoader.load(Plugin.class);

  public interface Plugin {
    String name();
  }

  public static class Basic implements Plugin {
    private final String name = "basic".strip();

    @Override
    public String name() {
      return name;
    }
  }

  public static class Spare implements Plugin {
    @Override
    public String name() {
      return "spare";
    }
  }

  static List<String> names() {
    return names(ServiceLoader.load(Plugin.class));
  }

  static List<String> keptNames() {
    return names(LOADER);
  }

  private static List<String> names(Iterable<Plugin> plugins) {
    List<String> names = new ArrayList<>();
    plugins.forEach(plugin -> names.add(plugin.name()));
    return names;
  }

  static String text(String bundle, String key) {
    return ResourceBundle.getBundle("lookup." + bundle, Locale.FRENCH).getString(key);
  }

  static boolean has(String name) {
    try {
      return Class.forName(name) != null;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  static List<Class<?>> scan(String[] files) throws Exception {
    List<Class<?>> found = new ArrayList<>();
    for (String file : files) {
      found.add(Class.forName("lookup.rules." + file.replace(".class", "")));
    }
    return found;
  }
}
