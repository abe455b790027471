package members;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import com.google.gson.annotations.JsonAdapter;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.List;

public class Beans {
  static final Gson GSON = new Gson();

  @Retention(RetentionPolicy.RUNTIME)
  @interface Query {
    String value();
  }

  static class Person {
    String name = "Ann";
    List<Address> homes = List.of();
  }

  static class Address {
    int number;
  }

  static class Town {
    Street street;
  }

  static class Street {
    int length;
  }

  @JsonAdapter(CoinWriter.class)
  static class Coin {}

  static class CoinWriter implements JsonSerializer<Coin> {
    private final String sign = Signs.euro();

    @Override
    public JsonElement serialize(Coin coin, Type type, JsonSerializationContext context) {
      return new JsonPrimitive(sign);
    }
  }

  static class Signs {
    static String euro() {
      return "EUR";
    }
  }

  public static class Account {
    public int getBalance() {
      return 0;
    }
  }

  static class Stored implements Serializable {
    int kept;
  }

  static class Ticket implements Serializable {
    private static final long serialVersionUID = 1;
  }

  record Point(int left, int top) {}

  interface Finder {
    @Query("all")
    String find();
  }

  static class Route {
    void open(String city) {}
  }

  static class Secret {
    private static int hidden() {
      return 5;
    }
  }

  static Finder finder() {
    return (Finder)
        Proxy.newProxyInstance(
            Finder.class.getClassLoader(),
            new Class<?>[] {Finder.class},
            (proxy, method, arguments) -> method.getAnnotation(Query.class).value());
  }
}
