package app;

import org.springframework.stereotype.Component;

@Component
class Basic implements Application.Rule {
  @Override
  public int weight() {
    return 1;
  }
}
