package app;

class Dormant implements Application.Rule {
  @Override
  public int weight() {
    return 2;
  }
}
