package dev.tsr.it.affected;

import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Under Spring, Hibernate looks up each entity's class file, and AspectJ reads each bean's. */
@Exhaustive
class ScannersTest {
  private static final String CODE = "src/main/java/greet/";

  @Test
  void theyTieTestsToDeclarationsButNotToCode() {
    Project greet = withJpaAndAnAspect();
    greet.test();

    greet.edit(CODE + "Note.java", "return 1", "return 2");
    Affected.ranNothing(greet.test());

    greet.edit(CODE + "Greeter.java", "size()", "size() + 0 * hashCode()");
    greet
        .test()
        .ranExactly(
            Set.of("greet.GreeterTest#greetsInSomeLanguage", "greet.LanguageTest#isTheOnlyOne"));

    greet.edit(CODE + "Greeter.java", "public String greet", "@Loud public String greet");
    greet
        .run(Goal.TEST)
        .failsIn("greet.GreeterTest#greetsInSomeLanguage", "greet.LanguageTest#isEnglish");
  }

  private static Project withJpaAndAnAspect() {
    Project greet = Affected.project("spring-boot", Maven.current());
    greet.edit(
        "pom.xml",
        "<artifactId>spring-boot-starter</artifactId>",
        """
        <artifactId>spring-boot-starter-data-jpa</artifactId></dependency>
        <dependency><groupId>com.h2database</groupId><artifactId>h2</artifactId>
        """);
    greet.write(
        CODE + "Note.java",
        """
        package greet;

        @jakarta.persistence.Entity
        class Note {
          @jakarta.persistence.Id long id;

          int pages() {
            return 1;
          }
        }
        """);
    // Reflection doesn't show this annotation, since it isn't retained at run time.
    greet.write(CODE + "Loud.java", "package greet; @interface Loud {}");
    greet.write(
        CODE + "Shouting.java",
        """
        package greet;

        @org.aspectj.lang.annotation.Aspect
        @org.springframework.stereotype.Component
        class Shouting {
          @org.aspectj.lang.annotation.Around("execution(@greet.Loud * greet.*.*(..))")
          Object shout(org.aspectj.lang.ProceedingJoinPoint call) throws Throwable {
            return call.proceed() + "!";
          }
        }
        """);
    return greet;
  }
}
