package core;

import api.Grader;

public class Scale implements Grader {
  @Override
  public String grade(int points) {
    if (points >= 50) {
      return "pass";
    }
    return "fail";
  }
}
