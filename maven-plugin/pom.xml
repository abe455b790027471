<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tsr</groupId>
    <artifactId>tsr-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tsr-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>

  <name>tsr Maven plugin</name>
  <description>Records what each test covers, chooses a cheaper suite, and trims later test runs.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <maven.api.version>3.8.7</maven.api.version>
    <plugin.tools.version>3.15.2</plugin.tools.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tsr</groupId>
      <artifactId>tsr-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven.api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>3.6.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin.tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin.tools.version}</version>
        <configuration>
          <goalPrefix>tsr</goalPrefix>
        </configuration>
        <executions>
          <execution>
            <id>help</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
            <configuration>
              <helpPackageName>dev.tsr.maven</helpPackageName>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- One jar that needs no other can be given to -Dmaven.ext.class.path. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <createDependencyReducedPom>true</createDependencyReducedPom>
          <dependencyReducedPomLocation>${project.build.directory}/pom.xml</dependencyReducedPomLocation>
          <transformers>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
              <manifestEntries>
                <Implementation-Version>${project.version}</Implementation-Version>
              </manifestEntries>
            </transformer>
          </transformers>
          <filters>
            <filter>
              <artifact>org.codehaus.plexus:plexus-utils</artifact>
              <includes>
                <include>META-INF/LICENSE</include>
                <include>META-INF/NOTICE</include>
                <include>org/codehaus/plexus/util/*.class</include>
                <include>org/codehaus/plexus/util/cli/**</include>
              </includes>
            </filter>
            <filter>
              <artifact>dev.tsr:tsr-bridge</artifact>
              <excludes>
                <exclude>META-INF/MANIFEST.MF</exclude>
              </excludes>
            </filter>
          </filters>
          <relocations>
            <relocation>
              <pattern>org.codehaus.plexus.util</pattern>
              <shadedPattern>dev.tsr.maven.shaded.plexus</shadedPattern>
              <!-- These are part of Maven's API, and must be its own. -->
              <excludes>
                <exclude>org.codehaus.plexus.util.xml.**</exclude>
              </excludes>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
