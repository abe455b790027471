package calc;

/** The category that the build excludes. */
public interface Manual {}
