package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the JDK tells: this one, and those whose homes are in the property {@code it.jdks}. */
class JdkHooksTest {
  private static final String JUNIT =
      Path.of("target", "releases", "junit-4.11.jar").toAbsolutePath().toString();

  private static Path classes;
  private static Path module;

  static Stream<Path> jdks() {
    String homes =
        System.getProperty("java.home") + File.pathSeparator + System.getProperty("it.jdks", "");
    return Stream.of(homes.split(File.pathSeparator)).map(Path::of);
  }

  static Stream<Path> jdksWithModules() {
    return jdks().filter(home -> Files.exists(home.resolve("lib/modules")));
  }

  @BeforeAll
  static void compileForJava8() throws IOException {
    classes = Jvm.scratch();
    try (Stream<Path> sources = Files.list(Path.of("src/test/java/fixture/jdk"))) {
      Stream<String> flags = Stream.of("--release", "8", "-cp", JUNIT, "-d", classes.toString());
      javac(Stream.concat(flags, sources.map(Path::toString)).toArray(String[]::new));
    }
    module = Jvm.scratch();
    Path descriptor = module.resolve("module-info.java");
    Files.writeString(
        descriptor, "module m { requires java.xml; uses fixture.jdk.Reads.Service; }");
    javac("--release", "9", "--patch-module", "m=" + classes, descriptor.toString());
  }

  private static void javac(String... arguments) {
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void seesEachWayToReadAndNothingElse(Path jdk) throws Exception {
    Seen seen = run(jdk, onClassPath(), "reads");
    assertReads(seen);
    assertThat(seen.events("slot", "kind", "member")).contains("entry junit/runner/other.txt");
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void passesTheCheckForUnknownReleases(Path jdk) throws Exception {
    List<String> launch = new ArrayList<>(onClassPath());
    launch.add(0, "-Dtsr.checkHooks=true");
    assertThat(run(jdk, launch, "walks").slots("property")).contains("t.replaced");
  }

  @ParameterizedTest
  @MethodSource("jdksWithModules")
  void seesTheSameOnTheModulePath(Path jdk) throws Exception {
    List<String> launch =
        List.of(
            "-p", module.toString(), "--patch-module", "m=" + classes, "-m", "m/fixture.jdk.Main");
    Seen seen = run(jdk, launch, "reads");
    assertReads(seen);
    assertThat(seen.slots("resources")).contains("module-info.class");
  }

  private static void assertReads(Seen seen) {
    assertThat(seen.slots("file"))
        .containsExactlyInAnyOrder(
            ("stream sub/../reader random scanner zip url jar-url bytes lines channel async zipfs"
                    + " xml sub/own sub/in sub/p/Own.class")
                .replace(" ", ",")
                .replace(".class", ".class by library")
                .split(","));
    assertThat(seen.slots("exists"))
        .contains("io-exists", "io-folder", "nio-exists", "nio-absent", "nio-folder", "nio-file")
        .contains("nio-attributes", "nio-real", "io-Some.class")
        .allMatch(name -> name.matches("n?io-.*|sub|zipfs|zip|url|jar-url|xml"));
    assertThat(seen.slots("size")).contains("io-size", "nio-size", "nio-named-size");
    assertThat(seen.slots("permissions")).contains("io-executable", "nio-readable", "nio-mode");
    assertThat(seen.slots("owner")).containsExactly("nio-owner");
    assertThat(seen.slots("time")).containsExactlyInAnyOrder("io-time", "nio-time");
    assertThat(seen.slots("links")).contains("io-real", "nio-real", "nio-link");
    assertThat(seen.slots("list")).containsExactlyInAnyOrder("io-list", "nio-list", "sub");
    assertThat(seen.slots("manifest")).containsExactly("fixture/jdk");
    assertThat(seen.slots("resource"))
        .contains("fixture/jdk/relative", "absolute", "by-loader", "by-system", "own")
        .contains("bundle.properties by library");
    assertThat(seen.slots("resources"))
        .contains("all", "META-INF/services/fixture.jdk.Reads$Service")
        .contains("META-INF/services/javax.xml.parsers.DocumentBuilderFactory by library");
    assertThat(seen.slots("property"))
        .filteredOn(name -> !name.endsWith(" by library"))
        .containsExactlyInAnyOrder(
            "t.plain t.default t.integer t.boolean t.get t.contains t.defaults t.reference"
                .split(" "));
    assertThat(seen.slots("variable")).containsExactlyInAnyOrder("T_PLAIN", "T_GET", "T_CONTAINS");
    for (String kind : "properties variables write process connection library".split(" ")) {
      assertThat(seen.slots(kind)).as(kind).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void seesChangesWalksAndReflection(Path jdk) throws Exception {
    Seen seen = run(jdk, onClassPath(), "writes", "walks", "reflects");
    assertThat(seen.events("before", "name", "state", "crc", "size", "read"))
        .containsExactlyInAnyOrder(
            "overwritten file 891568578 3 false",
            "appended file 891568578 3 true",
            "added-to file 891568578 3 true",
            "renamed file 891568578 3 true",
            "deleted file 891568578 3 false",
            "new-name absent 0 0 false",
            "copy absent 0 0 false",
            "made absent 0 0 false");
    assertThat(seen.slots("write"))
        .containsExactlyInAnyOrder(
            "overwritten ./overwritten added-to appended renamed new-name copy deleted made made/inner"
                .split(" "));
    assertThat(seen.slots("file")).containsExactlyInAnyOrder("renamed", "copied");
    assertThat(seen.slots("exists")).contains("never-there", "sub");

    assertThat(seen.slots("properties")).containsExactly("");
    assertThat(seen.slots("variables")).containsExactly("");
    assertThat(seen.slots("property")).contains("t.replaced", "t.hot", "t.hot by library");

    assertThat(seen.events("reflected", "name", "members", "byFramework"))
        .containsExactlyInAnyOrder(
            "Fields fields",
            "Child methods",
            "Parent methods",
            "Handled fields",
            "Serial fields",
            "Proxied methods",
            "Often methods true",
            "Often fields true",
            "Often fields",
            "Searched fields true",
            "Searched methods true");
    assertThat(seen.events("looked up", "name", "member"))
        .contains("Handled absent", "Serial writeObject", "Serial readResolve");
    assertThat(seen.slots("type"))
        .containsExactlyInAnyOrder(
            "Fields", "Child", "Parent", "Handled", "Serial", "Proxied", "Annotated", "Named");
    assertThat(seen.slots("load")).contains("Loaded");
    assertThat(seen.events("missing", "name"))
        .contains("fixture/jdk/Absent")
        .noneMatch(name -> name.startsWith("long"));
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void seesTheOutsideButNotItsOwnServers(Path jdk) throws Exception {
    try (ServerSocket a = server();
        ServerSocket b = server();
        ServerSocket c = server();
        ServerSocket d = server();
        DatagramSocket e = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        DatagramSocket f = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      List<Integer> streams = Stream.of(a, b, c, d).map(ServerSocket::getLocalPort).toList();
      List<Integer> datagrams = List.of(e.getLocalPort(), f.getLocalPort());
      CompletableFuture<String> served = CompletableFuture.supplyAsync(() -> connectBack(e));
      Seen seen =
          run(jdk, withPorts(Stream.concat(streams.stream(), datagrams.stream())), "reaches");
      assertThat(seen.slots("connection")).containsExactlyInAnyOrderElementsOf(local(streams));
      assertThat(seen.slots("datagram")).containsExactlyInAnyOrderElementsOf(local(datagrams));
      assertThat(seen.slots("client")).containsExactly(served.get());
      assertThat(seen.slots("lookup")).contains("localhost").doesNotContain("127.0.0.1");
      assertThat(seen.slots("process")).containsExactly("no-such-program");
      assertThat(seen.slots("library")).containsExactly("no-such-library");
    }
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void eachUseOfAnOpenConnectionCounts(Path jdk) throws Exception {
    try (ServerSocket server = server()) {
      Seen seen = run(jdk, withPorts(Stream.of(server.getLocalPort())), "reuses");
      assertThat(seen.output).containsExactly("1", "1", "1", "1");
    }
  }

  /** Connects to the port that a datagram names. */
  private static String connectBack(DatagramSocket socket) {
    try {
      DatagramPacket packet = new DatagramPacket(new byte[8], 8);
      socket.receive(packet);
      String port = new String(packet.getData(), 0, packet.getLength(), StandardCharsets.UTF_8);
      new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port)).close();
      return port;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static List<String> local(List<Integer> ports) {
    return ports.stream().map(port -> "localhost:" + port).toList();
  }

  private static List<String> withPorts(Stream<Integer> ports) {
    List<String> launch = new ArrayList<>(onClassPath());
    launch.add(0, "-Dports=" + ports.map(String::valueOf).collect(Collectors.joining(",")));
    return launch;
  }

  static Stream<Path> jdksWithSecurityManagers() throws IOException {
    List<Path> homes = new ArrayList<>();
    for (Path home : jdks().toList()) {
      if (!Files.exists(home.resolve("lib/modules"))
          || Files.exists(home.resolve("lib/security/default.policy"))) {
        homes.add(home);
      }
    }
    return homes.stream();
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("jdksWithSecurityManagers")
  void aSecurityManagerSeesNothingOfIt(Path jdk) throws Exception {
    List<String> launch = new ArrayList<>(onClassPath());
    if (Files.exists(jdk.resolve("bin/jpackage"))) {
      launch.add(0, "-Djava.security.manager=allow");
    }
    Seen seen = run(jdk, launch, "guarded");
    assertThat(seen.output)
        .filteredOn(line -> !line.startsWith("WARNING: "))
        .containsExactly("overwritten", "guarded", "t.guarded");
    assertThat(seen.events("before", "name", "size")).containsExactly("overwritten 3", "guarded 0");
  }

  private static ServerSocket server() throws IOException {
    return new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  }

  private static List<String> onClassPath() {
    return List.of("-cp", classes + File.pathSeparator + JUNIT, "fixture.jdk.Main");
  }

  private static Seen run(Path jdk, List<String> launch, String... fixtures) throws Exception {
    Path work = Jvm.scratch().toRealPath();
    Files.createDirectory(work.resolve("sub"));
    for (String name :
        ("overwritten added-to appended renamed copied deleted zipfs"
                + " nio-size nio-named-size nio-time nio-mode nio-owner")
            .split(" ")) {
      Files.writeString(work.resolve(name), "abc");
    }
    Path folder = Jvm.scratch();
    List<String> command = new ArrayList<>();
    command.add(jdk.resolve("bin/java").toString());
    // The JVM takes its own classes on trust, unless it is told not to.
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xverify:all"));
    command.add(Jvm.agent(Map.of("trace", Map.of("folder", "" + folder, "classes", project()))));
    command.addAll(launch);
    command.addAll(List.of(fixtures));
    Process process =
        new ProcessBuilder(command).directory(work.toFile()).redirectErrorStream(true).start();
    List<String> output = process.inputReader().lines().toList();
    assertThat(process.waitFor()).as("%s", output).isZero();
    assertThat(output).noneMatch(line -> line.contains("tsr"));
    List<JsonObject> events =
        Files.readAllLines(folder.toFile().listFiles()[0].toPath()).stream()
            .map(line -> JsonParser.parseString(line).getAsJsonObject())
            .toList();
    Seen seen = new Seen(jdk.toRealPath(), work, events, output);
    assertThat(seen.events("problem", "message")).isEmpty();
    return seen;
  }

  private static List<String> project() {
    return Stream.of(classes.resolve("fixture/jdk").toFile().list())
        .map(file -> "fixture/jdk/" + file.replace(".class", ""))
        .toList();
  }

  /** A trace, with paths from the working folder and the simple names of reflected classes. */
  private record Seen(Path jdk, Path work, List<JsonObject> all, List<String> output) {
    List<String> slots(String kind) {
      return all.stream()
          .filter(event -> event.has("kind") && text(event, "kind").equals(kind))
          // The engine exempts these.
          .filter(event -> !text(event, "name").matches("/(dev|etc|proc|sys)/.*"))
          .filter(event -> !text(event, "name").startsWith(jdk.toString().replace('\\', '/')))
          .map(e -> text(e, "name") + (e.has("reader") ? " by " + text(e, "reader") : ""))
          .toList();
    }

    List<String> events(String kind, String... fields) {
      return all.stream()
          .filter(event -> text(event, "event").equals(kind))
          .map(
              event ->
                  Stream.of(fields)
                      .filter(event::has)
                      .map(field -> text(event, field))
                      .collect(Collectors.joining(" ")))
          .toList();
    }

    private String text(JsonObject event, String field) {
      String text = event.get(field).getAsString().replace(work + File.separator, "");
      return text.replace(File.separatorChar, '/').replace("fixture/jdk/Reflects$", "");
    }
  }
}
