package dev.tsr.bridge.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import kotlin.Unit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

class FingerprintTest {
  private static final String SOURCE =
      "package p; import java.lang.annotation.*; import java.util.*;"
          + "@Retention(RetentionPolicy.RUNTIME) @interface Bean { int[] order() default {1}; }"
          + "class B { static int limit; static void f() {} static void g() {} }"
          + "class C { static void h() {} }"
          + "@Bean(order = {2, 3}) class A extends B implements Cloneable {"
          + "  static final long SIZE = 7L; List<String> names;"
          + "  int f(@Bean int n) throws Exception {"
          + "    Map.Entry<String, String> unused = null;"
          + "    Runnable task = C::h; double rate = 0.0;"
          + "    for (int i = 0; i < n; i += 2) { if (i > B.limit) { break; } B.f(); }"
          + "    switch (n) { case 10: return 1; case 2000: return 2; default: }"
          + "    try { return \"Aa\".length(); } catch (Error e) { return -1; }"
          + "  }"
          + "}";

  private Scans scans;

  @BeforeEach
  void prepare(@TempDir Path dir) {
    scans = new Scans(dir);
  }

  private Map<String, JsonObject> scan(String source, String... options) throws IOException {
    return scans.classes(false, scans.compile(source, options));
  }

  @Test
  void commentsFormattingAndDebugOptionsChangeNothing() throws IOException {
    String reformatted =
        SOURCE.replace("; ", ";\n// why\n").replace("int f(", "/** @deprecated */ int f(");
    Map<String, JsonObject> plain = scan(SOURCE, "-g:none");
    assertEquals(plain, scan(reformatted, "-g"));
    assertEquals(plain, scan(SOURCE.replace("rate", "ratio"), "-g"));
    assertEquals(scan(SOURCE, "-g:none", "-parameters"), scan(reformatted, "-g", "-parameters"));
    assertTrue(plain.get("p.A").get("fingerprint").getAsString().matches("[0-9a-f]{16}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7L | 8L",
        "0.0 | -0.0",
        "Aa | BB",
        "i < n | i <= n",
        "i += 2 | i += 3",
        "break; | continue;",
        "case 2000 | case 2001",
        "catch (Error | catch (Exception",
        "B.f() | B.g()",
        "C::h | B::g",
        "throws Exception | throws Error",
        "List<String> | List<Long>",
        "int f( | synchronized int f(",
        "Cloneable | RandomAccess",
        "{2, 3} | {3, 2}",
        "@Bean int | int",
        "default {1} | default {4}",
      })
  void anEditChangesAFingerprint(String from, String to) throws IOException {
    String changed = from.startsWith("default") ? "p.Bean" : "p.A";
    assertNotEquals(
        scan(SOURCE).get(changed).get("fingerprint"),
        scan(SOURCE.replace(from, to)).get(changed).get("fingerprint"));
  }

  @Test
  void parameterNamesCountWhenReflectionCanSeeThem() throws IOException {
    String source = "class A { void f(int first) {} }";
    String renamed = source.replace("first", "second");
    assertEquals(scan(source, "-g"), scan(renamed, "-g"));
    assertNotEquals(scan(source, "-parameters"), scan(renamed, "-parameters"));
  }

  @Test
  void annotationHashesFollowValuesAndPlacesButNotCode() throws IOException {
    Object original = scan(SOURCE).get("p.A").get("annotations");
    assertEquals(original, scan(SOURCE.replace("Aa", "b")).get("p.A").get("annotations"));
    assertNotEquals(original, scan(SOURCE.replace("{2, 3}", "2")).get("p.A").get("annotations"));
    String moved = SOURCE.replace("int f(@Bean ", "@Bean int f(");
    assertNotEquals(original, scan(moved).get("p.A").get("annotations"));
  }

  @Test
  void aClassListsWhatItDependsOn() throws IOException {
    Map<String, JsonObject> classes = scan(SOURCE);
    JsonObject a = classes.get("p.A");
    assertEquals("[p.Bean]", a.getAsJsonObject("annotations").keySet().toString());
    assertEquals("[\"p.B\",\"java.lang.Cloneable\"]", a.get("supertypes").toString());
    assertEquals("[\"p.B\"]", a.get("reads").toString());
    assertEquals("[\"p.B\",\"p.C\"]", a.get("calls").toString());
    assertTrue(a.get("hasCode").getAsBoolean());
    assertFalse(classes.get("p.Bean").get("hasCode").getAsBoolean());
  }

  @ParameterizedTest
  @ValueSource(classes = {Gson.class, Unit.class})
  void aRewrittenConstantPoolAndStrippedDebugDataChangeNothing(Class<?> library) throws Exception {
    int compared = 0;
    try (Entry jar = Entry.open(Scans.jarOf(library))) {
      for (String path : jar.paths()) {
        if (path.endsWith(".class")) {
          byte[] original = jar.read(path);
          assertEquals(fingerprint(original), fingerprint(rewrite(original)), path);
          compared++;
        }
      }
    }
    assertTrue(compared > 100);
  }

  @Test
  void aChangeToAnyOneInstructionChangesTheFingerprint() throws Exception {
    Random random = new Random(1);
    Set<Integer> opcodes = new HashSet<>();
    try (Entry jar = Entry.open(Scans.jarOf(Gson.class))) {
      byte[] original = jar.read("com/google/gson/stream/JsonReader.class");
      ClassNode type = new ClassNode();
      new ClassReader(original).accept(type, ClassReader.SKIP_FRAMES);
      ClassWriter unchanged = new ClassWriter(0);
      type.accept(unchanged);
      assertEquals(fingerprint(original), fingerprint(unchanged.toByteArray()));
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode node : method.instructions.toArray()) {
          AbstractInsnNode other = withAnotherOperand(node, method);
          if (other != null && random.nextInt(8) == 0) {
            method.instructions.set(node, other);
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            assertNotEquals(fingerprint(original), fingerprint(writer.toByteArray()), method.name);
            method.instructions.set(other, node);
            opcodes.add(node.getOpcode());
          }
        }
      }
    }
    assertTrue(opcodes.size() > 15, opcodes.toString());
  }

  private static AbstractInsnNode withAnotherOperand(AbstractInsnNode node, MethodNode method) {
    int opcode = node.getOpcode();
    if (node instanceof VarInsnNode) {
      return new VarInsnNode(opcode, ((VarInsnNode) node).var + 1);
    } else if (node instanceof IntInsnNode) {
      return new IntInsnNode(opcode, ((IntInsnNode) node).operand ^ 1);
    } else if (node instanceof TypeInsnNode) {
      return new TypeInsnNode(opcode, "Other");
    } else if (node instanceof FieldInsnNode) {
      FieldInsnNode field = (FieldInsnNode) node;
      return new FieldInsnNode(opcode, field.owner, "other", field.desc);
    } else if (node instanceof JumpInsnNode) {
      LabelNode itself = new LabelNode();
      method.instructions.insertBefore(node, itself);
      return new JumpInsnNode(opcode, itself);
    }
    return null;
  }

  private static String fingerprint(byte[] classFile) {
    return new ClassFingerprint(classFile, new ClassReader(classFile)).hex();
  }

  /** The padding turns every ldc into a wider ldc_w, which moves the jumps' offsets. */
  private static byte[] rewrite(byte[] original) {
    ClassWriter writer = new ClassWriter(0);
    for (int padding = 0; padding < 300; padding++) {
      writer.newConst(padding);
    }
    new ClassReader(original)
        .accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
              @Override
              public void visitSource(String source, String debug) {}

              @Override
              public AnnotationVisitor visitAnnotation(String type, boolean visible) {
                return type.endsWith("/SourceDebugExtension;") || type.endsWith("/DebugMetadata;")
                    ? null
                    : super.visitAnnotation(type, visible);
              }
            },
            ClassReader.SKIP_FRAMES);
    return writer.toByteArray();
  }
}
