package dev.tsr.agent.framework.testng;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.testng.annotations.AfterGroups;
import org.testng.annotations.AfterSuite;
import org.testng.annotations.AfterTest;
import org.testng.annotations.BeforeGroups;
import org.testng.annotations.BeforeSuite;
import org.testng.annotations.BeforeTest;
import org.testng.annotations.Factory;

/** Finds the classes whose instance works for the tests of other classes. */
final class SharedClasses {
  private static final List<Class<?>> WIDE =
      Arrays.asList(
          Factory.class,
          BeforeSuite.class,
          AfterSuite.class,
          BeforeTest.class,
          AfterTest.class,
          BeforeGroups.class,
          AfterGroups.class);

  private SharedClasses() {}

  static boolean servesOthers(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        for (Annotation annotation : method.getDeclaredAnnotations()) {
          if (WIDE.contains(annotation.annotationType())) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
