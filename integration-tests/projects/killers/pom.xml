<?xml version="1.0" encoding="UTF-8"?>
<!-- The same tests for two frameworks: set `framework` to junit4 or testng. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
  </parent>
  <artifactId>killers</artifactId>

  <build>
    <testSourceDirectory>src/${framework}/java</testSourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludedGroups>calc.Manual</excludedGroups>
          <systemPropertyVariables>
            <greeting>one, "two" #3</greeting>
          </systemPropertyVariables>
          <environmentVariables>
            <GREETING>hello</GREETING>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>junit4</id>
      <activation>
        <property>
          <name>framework</name>
          <value>junit4</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>junit</groupId>
          <artifactId>junit</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>testng</id>
      <activation>
        <property>
          <name>framework</name>
          <value>testng</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.testng</groupId>
          <artifactId>testng</artifactId>
          <version>7.5.1</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
