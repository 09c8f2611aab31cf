package org.jacoco.core.internal.analysis;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.internal.data.CRC64;
import org.jacoco.core.internal.flow.ClassProbesAdapter;
import org.jacoco.core.internal.flow.ClassProbesVisitor;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.jacoco.core.tools.ExecFileLoader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Usage: CLASSES EXEC. Prints JaCoCo's state of each call and field instruction, before any filter: covered, missed or
 * stale. It stands in JaCoCo's package because the analyzer of one method is not public.
 */
public final class InstructionCoverage extends ClassProbesVisitor {
    private final Queue<Integer> offsets = new ArrayDeque<>();
    private final StringBuilder listing = new StringBuilder();
    private final ClassReader reader;
    private final boolean[] probes;
    private final boolean stale;

    private InstructionCoverage(byte[] bytes, ExecutionDataStore store) {
        reader = new ClassReader(bytes) {
            @Override
            protected void readBytecodeInstructionOffset(int offset) {
                offsets.add(offset);
            }
        };
        ExecutionData data = store.get(CRC64.classId(bytes));
        probes = data == null ? null : data.getProbes();
        stale = data == null && store.contains(reader.getClassName());
    }

    public static void main(String[] args) throws IOException {
        ExecFileLoader loader = new ExecFileLoader();
        loader.load(new File(args[1]));
        Path classes = Path.of(args[0]);
        Path root = Files.isDirectory(classes) ? classes : FileSystems.newFileSystem(classes).getPath("/");
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
                if (!root.relativize(file).startsWith("META-INF")) {
                    var coverage = new InstructionCoverage(Files.readAllBytes(file), loader.getExecutionDataStore());
                    coverage.reader.accept(new ClassProbesAdapter(coverage, false), 0);
                    System.out.print(coverage.listing);
                }
            }
        }
    }

    @Override
    public MethodProbesVisitor visitMethod(int access, String name, String desc, String generic, String[] thrown) {
        InstructionsBuilder builder = new InstructionsBuilder(probes);
        return new MethodAnalyzer(builder) {
            @Override
            public void accept(MethodNode method, MethodVisitor visitor) {
                super.accept(method, visitor);
                list(method, builder.getInstructions());
            }
        };
    }

    @Override
    public void visitTotalProbeCount(int count) {}

    private void list(MethodNode method, Map<AbstractInsnNode, Instruction> instructions) {
        String prefix = reader.getClassName() + "." + method.name + method.desc + "@";
        if (instructions.size() != offsets.size()) {
            throw new IllegalStateException("JaCoCo inlined subroutines, so offsets are lost in " + prefix);
        }
        for (AbstractInsnNode node : method.instructions) {
            if (node.getOpcode() < 0) {
                continue;
            }
            int offset = offsets.remove();
            if (node.getOpcode() >= Opcodes.GETSTATIC && node.getOpcode() <= Opcodes.INVOKEDYNAMIC) {
                boolean covered = instructions.get(node).getInstructionCounter().getCoveredCount() > 0;
                listing.append(prefix + offset + "\t" + (stale ? "stale" : covered ? "covered" : "missed") + "\n");
            }
        }
    }
}
