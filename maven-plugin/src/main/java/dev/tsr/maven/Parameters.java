package dev.tsr.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Reads another plugin's parameters as Maven would inject them. Unset ones read as empty. */
final class Parameters {
  private final Xpp3Dom configuration;
  private final PluginParameterExpressionEvaluator evaluator;

  Parameters(MavenSession session, MojoExecution execution) {
    this.configuration = execution.getConfiguration();
    this.evaluator = new PluginParameterExpressionEvaluator(session, execution);
  }

  String text(String name) throws MojoExecutionException {
    return String.join(",", values(configuration.getChild(name)));
  }

  boolean isOn(String name) throws MojoExecutionException {
    return Boolean.parseBoolean(text(name));
  }

  /** Maven and Surefire both take a list as one text with commas, too. */
  List<String> list(String name) throws MojoExecutionException {
    List<String> items = new ArrayList<>();
    for (String item : text(name).split(",")) {
      if (!item.trim().isEmpty()) {
        items.add(item.trim());
      }
    }
    return items;
  }

  /** All that the user set, to any depth. Defaults are left out, since they vary by version. */
  String configured(String name) throws MojoExecutionException {
    Xpp3Dom parameter = configuration.getChild(name);
    return parameter == null ? "" : configured(parameter);
  }

  /** Null if unset. */
  File file(String name) throws MojoExecutionException {
    String path = text(name);
    return path.isEmpty() ? null : resolve(path);
  }

  File resolve(String path) {
    return evaluator.alignToBaseDirectory(new File(path));
  }

  Map<String, String> map(String name) throws MojoExecutionException {
    Map<String, String> map = new LinkedHashMap<>();
    Xpp3Dom parameter = configuration.getChild(name);
    for (Xpp3Dom entry : parameter == null ? new Xpp3Dom[0] : parameter.getChildren()) {
      map.put(entry.getName(), String.join(",", values(entry)));
    }
    return map;
  }

  /** Like {@link #map}, but an entry may also be a {@code property} with a name and a value. */
  Map<String, String> properties(String name) throws MojoExecutionException {
    Map<String, String> map = new LinkedHashMap<>();
    Xpp3Dom parameter = configuration.getChild(name);
    for (Xpp3Dom entry : parameter == null ? new Xpp3Dom[0] : parameter.getChildren()) {
      Xpp3Dom key = entry.getChild("name");
      map.put(
          key == null ? entry.getName() : String.join(",", values(key)),
          String.join(",", values(key == null ? entry : entry.getChild("value"))));
    }
    return map;
  }

  private String configured(Xpp3Dom parameter) throws MojoExecutionException {
    if (parameter.getChildCount() == 0) {
      Object value = evaluate(parameter.getValue());
      return value == null ? "" : value.toString().trim();
    }
    StringJoiner children = new StringJoiner(",", "{", "}");
    for (Xpp3Dom child : parameter.getChildren()) {
      children.add(child.getName() + "=" + configured(child));
    }
    return children.toString();
  }

  private List<String> values(Xpp3Dom parameter) throws MojoExecutionException {
    List<String> values = new ArrayList<>();
    if (parameter == null) {
      return values;
    }
    Object value = evaluate(parameter.getValue());
    if (value == null && parameter.getChildCount() == 0) {
      value = evaluate(parameter.getAttribute("default-value"));
    }
    if (value instanceof Collection) {
      ((Collection<?>) value).forEach(item -> values.add(item.toString()));
    } else if (value != null) {
      values.add(value.toString().trim());
    } else {
      for (Xpp3Dom child : parameter.getChildren()) {
        values.addAll(values(child));
      }
    }
    return values;
  }

  private Object evaluate(String expression) throws MojoExecutionException {
    try {
      return expression == null || expression.isEmpty() ? null : evaluator.evaluate(expression);
    } catch (ExpressionEvaluationException e) {
      throw new MojoExecutionException(e.getMessage(), e);
    }
  }
}
