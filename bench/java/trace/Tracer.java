package fika.trace;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Puts a report before each call and static field access of the project, and at the start of dependency methods. */
public final class Tracer implements ClassFileTransformer {
    private record Original(int offset, String operation) {}

    private final ZipFile project;

    public Tracer(String projectJar, String dependencyJars) throws IOException {
        project = new ZipFile(projectJar);
        addClassNames(project, Recorder.PROJECT_CLASSES);
        for (String jar : dependencyJars.split(":")) {
            if (!jar.isEmpty()) {
                try (ZipFile archive = new ZipFile(jar)) {
                    addClassNames(archive, Recorder.DEPENDENCY_CLASSES);
                }
            }
        }
    }

    private static void addClassNames(ZipFile archive, Set<String> names) {
        archive.stream()
                .filter(entry -> entry.getName().endsWith(".class"))
                .forEach(entry -> names.add(entry.getName().replaceFirst("\\.class$", "").replace('/', '.')));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (name == null || loader == null || loader == getClass().getClassLoader()) {
            return null;
        }
        boolean inProject = Recorder.PROJECT_CLASSES.contains(name.replace('/', '.'));
        if (!inProject && !Recorder.DEPENDENCY_CLASSES.contains(name.replace('/', '.'))) {
            return null;
        }
        try {
            ClassNode node = new ClassNode();
            new ClassReader(bytes).accept(node, 0);
            if (inProject) {
                traceInstructions(node);
            } else {
                traceEntries(node);
            }
            ClassWriter writer = new ClassWriter(0);
            node.accept(writer);
            return writer.toByteArray();
        } catch (IOException | RuntimeException e) {
            // The JVM would swallow the exception, and the class would seem never to have run.
            Recorder.UNTRACED_CLASSES.add(name + " " + e);
            return null;
        }
    }

    /** JaCoCo adds calls and field accesses only at the start of a method, so the original ones are the last ones. */
    private void traceInstructions(ClassNode node) throws IOException {
        Map<String, List<Original>> originals = originalsByMethod(node.name);
        for (MethodNode method : node.methods) {
            List<Original> expected = originals.getOrDefault(method.name + method.desc, List.of());
            List<AbstractInsnNode> present = new ArrayList<>();
            method.instructions.forEach(present::add);
            present.removeIf(instruction -> operation(instruction) == null);
            int added = present.size() - expected.size();
            for (int i = 0; i < expected.size(); i++) {
                AbstractInsnNode instruction = present.get(added + i);
                if (!expected.get(i).operation().equals(operation(instruction))) {
                    throw new IllegalStateException(method.name + method.desc + " differs from the project's");
                }
                String id = node.name + "." + method.name + method.desc + "@" + expected.get(i).offset();
                method.instructions.insertBefore(instruction, report("beforeInstruction", id));
            }
            method.maxStack++;
        }
    }

    private static void traceEntries(ClassNode node) {
        for (MethodNode method : node.methods) {
            if (method.instructions.size() > 0) {
                method.instructions.insert(report("enterDependencyMethod", node.name + "." + method.name + method.desc));
                method.maxStack++;
            }
        }
    }

    private static InsnList report(String event, String id) {
        InsnList code = new InsnList();
        code.add(new LdcInsnNode(Recorder.register(id)));
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "fika/trace/Recorder", event, "(I)V"));
        return code;
    }

    private Map<String, List<Original>> originalsByMethod(String className) throws IOException {
        Map<String, List<Integer>> offsets = new HashMap<>();
        List<List<Integer>> visited = new ArrayList<>();
        ClassNode node = new ClassNode(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String desc, String generic, String[] thrown) {
                visited.add(offsets.computeIfAbsent(name + desc, key -> new ArrayList<>()));
                return super.visitMethod(access, name, desc, generic, thrown);
            }
        };
        new ClassReader(project.getInputStream(project.getEntry(className + ".class")).readAllBytes()) {
            @Override
            protected void readBytecodeInstructionOffset(int offset) {
                visited.get(visited.size() - 1).add(offset);
            }
        }.accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);

        Map<String, List<Original>> originals = new HashMap<>();
        for (MethodNode method : node.methods) {
            var offset = offsets.get(method.name + method.desc).iterator();
            List<Original> traced = originals.computeIfAbsent(method.name + method.desc, key -> new ArrayList<>());
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction.getOpcode() >= 0) {
                    traced.add(new Original(offset.next(), operation(instruction)));
                }
            }
            traced.removeIf(original -> original.operation() == null);
        }
        return originals;
    }

    /** Describes an instruction that is traced; null for all others. */
    private static String operation(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return call.owner + "." + call.name + call.desc;
        }
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            return dynamic.name + dynamic.desc;
        }
        if (instruction instanceof FieldInsnNode field
                && (field.getOpcode() == Opcodes.GETSTATIC || field.getOpcode() == Opcodes.PUTSTATIC)) {
            return field.owner + "." + field.name;
        }
        return null;
    }
}
