package app;

import jakarta.annotation.PostConstruct;
import java.util.List;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

@Component
public class Till {
  @Autowired List<Application.Rule> rules;

  @Value("${shop.rate:1}")
  int rate;

  int started;

  @PostConstruct
  void start() {
    started = Seeds.started();
  }

  public int weight() {
    return rules.stream().mapToInt(Application.Rule::weight).sum();
  }

  public String label(String text) {
    return text;
  }
}
