package app;

import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

@SpringBootApplication
@EnableConfigurationProperties(Application.Shop.class)
public class Application {
  @ConfigurationProperties("shop")
  public static class Shop {
    private String name;

    public void setName(String name) {
      this.name = name;
    }

    public String name() {
      return name;
    }
  }

  public record Limit(int value) {}

  public interface Rule {
    int weight();
  }

  @Bean
  Limit limit() {
    return new Limit(Seeds.limit());
  }

  @Bean
  @Lazy
  StringBuilder banner() {
    return new StringBuilder(Seeds.banner());
  }
}
