package web;

import org.springframework.stereotype.Service;

/** It has no proxy. */
@Service
public class Desk {
  int bells = 1;

  public String greet(Object guest) {
    return "welcome";
  }
}
