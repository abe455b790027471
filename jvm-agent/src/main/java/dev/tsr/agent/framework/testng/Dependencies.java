package dev.tsr.agent.framework.testng;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;

/** Resolves what tests depend on. TestNG takes each method or group named as a pattern. */
final class Dependencies {
  final Map<String, List<ITestNGMethod>> byClass = new HashMap<>();
  private final List<ITestNGMethod> all;
  private final Map<String, List<ITestNGMethod>> byGroup = new HashMap<>();
  private final Map<String, String> xmlDependencies;

  Dependencies(ITestNGMethod[] methods, ITestContext context) {
    all = Arrays.asList(methods);
    xmlDependencies = context.getCurrentXmlTest().getXmlDependencyGroups();
    for (ITestNGMethod method : methods) {
      byClass.computeIfAbsent(TestNgPlan.className(method), name -> new ArrayList<>()).add(method);
      for (String group : method.getGroups()) {
        byGroup.computeIfAbsent(group, name -> new ArrayList<>()).add(method);
      }
    }
  }

  List<ITestNGMethod> of(ITestNGMethod method) {
    List<ITestNGMethod> needed = new ArrayList<>();
    for (String name : method.getMethodsDependedUpon()) {
      List<ITestNGMethod> own = named(name, byClass.get(TestNgPlan.className(method)));
      needed.addAll(own.isEmpty() ? named(name, all) : own);
    }
    List<String> groups = new ArrayList<>(Arrays.asList(method.getGroupsDependedUpon()));
    for (String group : method.getGroups()) {
      if (xmlDependencies.containsKey(group)) {
        Collections.addAll(groups, xmlDependencies.get(group).trim().split("\\s+"));
      }
    }
    for (String group : groups) {
      byGroup.keySet().stream().filter(matcher(group)).map(byGroup::get).forEach(needed::addAll);
    }
    return needed;
  }

  /** A name is qualified by any class that declares or inherits the method, or by none. */
  private static List<ITestNGMethod> named(String name, Collection<ITestNGMethod> candidates) {
    Predicate<String> matches = matcher(name);
    List<ITestNGMethod> found = new ArrayList<>();
    for (ITestNGMethod candidate : candidates) {
      String method = candidate.getMethodName();
      boolean isMatch =
          matches.test(method) || matches.test(candidate.getRealClass().getName() + '.' + method);
      Class<?> type = candidate.getTestClass().getRealClass();
      for (; type != null && !isMatch; type = type.getSuperclass()) {
        isMatch = matches.test(type.getName() + '.' + method);
      }
      if (isMatch) {
        found.add(candidate);
      }
    }
    return found;
  }

  private static Predicate<String> matcher(String name) {
    try {
      // A dollar sign before the end is part of a nested class's name.
      Pattern pattern = Pattern.compile(name.replaceAll("(?<!\\\\)\\$(?!$)", "[\\$]"));
      return text -> text.equals(name) || pattern.matcher(text).matches();
    } catch (PatternSyntaxException noPattern) {
      return name::equals;
    }
  }
}
