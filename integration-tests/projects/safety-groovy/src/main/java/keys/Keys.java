package keys;

public class Keys {
  public static final Object ALGORITHMS = make("keys.Algorithms");

  public static int plain() {
    return 81;
  }

  public static int remembered() {
    return 84;
  }

  private static Object make(String name) {
    try {
      return Class.forName(name).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
