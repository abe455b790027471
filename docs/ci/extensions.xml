<!-- .mvn/extensions.xml -->
<extensions>
  <extension>
    <groupId>dev.tsr</groupId>
    <artifactId>tsr-maven-plugin</artifactId>
    <version>0.1.0</version>
  </extension>
</extensions>
