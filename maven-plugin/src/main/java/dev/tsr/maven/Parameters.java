package dev.tsr.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  List<String> list(String name) throws MojoExecutionException {
    return values(configuration.getChild(name));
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
