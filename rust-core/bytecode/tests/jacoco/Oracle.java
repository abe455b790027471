import java.io.BufferedOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.internal.data.CRC64;
import org.jacoco.core.internal.flow.ClassProbesAdapter;
import org.jacoco.core.internal.flow.ClassProbesVisitor;
import org.jacoco.core.internal.flow.IFrame;
import org.jacoco.core.internal.flow.LabelInfo;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * Prints where JaCoCo puts its probes in each class of the jars in a folder. A class is a line,
 * {@code name length id isReported method...}, and then its bytes. A method is its probes in order, each as
 * {@code instruction>target,}. Classes newer than the second argument are left out.
 */
public class Oracle {
  public static void main(String[] arguments) throws Exception {
    PrintStream out = new PrintStream(new BufferedOutputStream(System.out, 1 << 16));
    for (File file : new File(arguments[0]).listFiles()) {
      try (ZipFile jar = new ZipFile(file)) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (entry.getName().endsWith(".class") && !entry.getName().contains("module-info")) {
            byte[] bytes = jar.getInputStream(entry).readAllBytes();
            if (bytes[7] <= Integer.parseInt(arguments[1])) {
              long id = CRC64.classId(bytes);
              out.printf("%s %d %x %s\n", entry.getName(), bytes.length, id, methods(bytes));
              out.write(bytes);
            }
          }
        }
      }
    }
    out.flush();
  }

  static String methods(byte[] bytes) throws Exception {
    ClassReader reader = new ClassReader(bytes);
    List<Method> methods = new ArrayList<>();
    ClassProbesVisitor visitor =
        new ClassProbesVisitor() {
          @Override
          public MethodProbesVisitor visitMethod(int a, String n, String d, String s, String[] e) {
            methods.add(new Method());
            return methods.get(methods.size() - 1);
          }

          @Override
          public void visitTotalProbeCount(int count) {}
        };
    reader.accept(new ClassProbesAdapter(visitor, false), 0);
    List<String> words = new ArrayList<>(List.of(String.valueOf(isReported(reader, bytes))));
    methods.forEach(method -> words.add(method.toString()));
    return String.join(" ", words);
  }

  /** Whether its probes bear on a report, for itself or for code that was inlined into it. */
  static boolean isReported(ClassReader reader, byte[] bytes) throws Exception {
    if ((reader.getAccess() & Opcodes.ACC_SYNTHETIC) == 0) {
      return true;
    }
    List<IClassCoverage> found = new ArrayList<>();
    new Analyzer(new ExecutionDataStore(), found::add).analyzeClass(bytes, "");
    for (IClassCoverage type : found) {
      if (type.getInstructionCounter().getTotalCount() > 0
          || !((Collection<?>) type.getClass().getMethod("getFragments").invoke(type)).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  static class Method extends MethodProbesVisitor {
    final Map<Label, Integer> places = new HashMap<>();
    final Map<Integer, Supplier<String>> probes = new TreeMap<>();
    int next;

    @Override
    public String toString() {
      StringBuilder text = new StringBuilder();
      probes.values().forEach(probe -> text.append(probe.get()).append(','));
      return text.toString();
    }

    void onTheWay(int id, int from, Label to) {
      probes.put(id, () -> from + ">" + places.get(to));
    }

    @Override
    public void visitLabel(Label label) {
      places.put(label, next);
    }

    @Override
    public void visitProbe(int id) {
      int at = next;
      probes.put(id, () -> at + ">" + at);
    }

    @Override
    public void visitJumpInsnWithProbe(int opcode, Label to, int id, IFrame frame) {
      onTheWay(id, next++, to);
    }

    @Override
    public void visitInsnWithProbe(int opcode, int id) {
      int at = next++;
      probes.put(id, () -> at + ">" + 0xFFFFFFFFL);
    }

    @Override
    public void visitTableSwitchInsnWithProbes(int a, int b, Label other, Label[] to, IFrame f) {
      visitLookupSwitchInsnWithProbes(other, null, to, f);
    }

    @Override
    public void visitLookupSwitchInsnWithProbes(Label other, int[] keys, Label[] to, IFrame f) {
      List<Label> targets = new ArrayList<>(List.of(to));
      targets.add(other);
      for (Label target : targets) {
        if (LabelInfo.getProbeId(target) != LabelInfo.NO_PROBE) {
          onTheWay(LabelInfo.getProbeId(target), next, target);
        }
      }
      next++;
    }

    @Override
    public void visitInsn(int opcode) {
      next++;
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      next++;
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
      next++;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      next++;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String type) {
      next++;
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String type, boolean i) {
      next++;
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String type, Handle handle, Object... rest) {
      next++;
    }

    @Override
    public void visitJumpInsn(int opcode, Label to) {
      next++;
    }

    @Override
    public void visitLdcInsn(Object value) {
      next++;
    }

    @Override
    public void visitIincInsn(int variable, int step) {
      next++;
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label other, Label... to) {
      next++;
    }

    @Override
    public void visitLookupSwitchInsn(Label other, int[] keys, Label[] to) {
      next++;
    }

    @Override
    public void visitMultiANewArrayInsn(String type, int dimensions) {
      next++;
    }
  }
}
