package api;

/** The only class of a module without tests. */
public interface Grader {
  String grade(int points);
}
