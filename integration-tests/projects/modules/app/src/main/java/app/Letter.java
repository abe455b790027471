package app;

import core.Scale;

public class Letter {
  public String to(String name, int points) {
    return name + ": " + new Scale().grade(points);
  }
}
