package dev.tsr.bridge.scan;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jacoco.core.analysis.ISourceNode;
import org.jacoco.core.internal.analysis.ClassAnalyzer;
import org.jacoco.core.internal.analysis.ClassCoverageImpl;
import org.jacoco.core.internal.analysis.StringPool;
import org.jacoco.core.internal.analysis.filter.Filters;
import org.jacoco.core.internal.analysis.filter.IFilter;
import org.jacoco.core.internal.data.CRC64;
import org.jacoco.core.internal.flow.ClassProbesAdapter;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.jacoco.core.internal.instr.InstrSupport;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The method, lines and branches that each probe of a class proves to have run. JaCoCo's API gives
 * that only for one set of probes at a time, and never says which branch, so this builds on its
 * internals; the jar carries its own JaCoCo, which pins them.
 */
final class ProbeMap extends ClassAnalyzer {
  private final long id;
  private final IFilter filter = Filters.all();
  private final List<String> methods = new ArrayList<>();
  private final List<Probe> probes = new ArrayList<>();
  private int branchCount;

  ProbeMap(byte[] classFile, ClassReader reader) {
    super(new ClassCoverageImpl(reader.getClassName(), 0, false), null, new StringPool());
    id = CRC64.classId(classFile);
    reader.accept(new ClassProbesAdapter(this, false), 0);
  }

  @Override
  public MethodProbesVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    InstrSupport.assertNotInstrumented(name, getClassName());
    return new MethodFlow(this::addMethod);
  }

  private void addMethod(MethodNode method, Map<AbstractInsnNode, Instruction> instructions) {
    if (instructions.isEmpty()) {
      return;
    }
    for (Instruction instruction : instructions.values()) {
      for (BitSet exit : instruction.exits.values()) {
        while (probes.size() < exit.length()) {
          probes.add(new Probe(methods.size()));
        }
      }
    }
    methods.add(method.name + method.desc);
    FilteredMethod filtered = new FilteredMethod(instructions);
    filter.filter(method, this, filtered);
    filtered.counted().forEach(this::credit);
  }

  private void credit(Instruction instruction) {
    boolean branches = instruction.exits.size() > 1;
    for (BitSet exit : instruction.exits.values()) {
      for (int probe = exit.nextSetBit(0); probe >= 0; probe = exit.nextSetBit(probe + 1)) {
        if (instruction.line != ISourceNode.UNKNOWN_LINE) {
          probes.get(probe).lines.add(instruction.line);
        }
        if (branches) {
          probes.get(probe).branches.add(branchCount);
        }
      }
      branchCount += branches ? 1 : 0;
    }
  }

  void write(JsonWriter json) throws IOException {
    json.beginObject().name("name").value(getClassName().replace('/', '.'));
    json.name("id").value(String.format("%016x", id));
    if (getSourceFileName() != null) {
      json.name("source").value(getSourceFileName());
    }
    json.name("methods").beginArray();
    for (String method : methods) {
      json.value(method);
    }
    json.endArray().name("probes").beginArray();
    for (Probe probe : probes) {
      json.beginObject().name("method").value(probe.method);
      writeNumbers(json, "lines", probe.lines);
      writeNumbers(json, "branches", probe.branches);
      json.endObject();
    }
    json.endArray().endObject();
  }

  private static void writeNumbers(JsonWriter json, String name, Collection<Integer> numbers)
      throws IOException {
    if (!numbers.isEmpty()) {
      json.name(name).beginArray();
      for (int number : numbers) {
        json.value(number);
      }
      json.endArray();
    }
  }

  private static final class Probe {
    private final int method;
    private final Set<Integer> lines = new TreeSet<>();
    private final List<Integer> branches = new ArrayList<>();

    Probe(int method) {
      this.method = method;
    }
  }
}
