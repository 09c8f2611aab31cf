package fika.runtime.instrument;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Inserts code into a method, and answers questions about the method as it was compiled. */
final class MethodEditor {
    /** Without labels, frames and added code. */
    final List<AbstractInsnNode> original = new ArrayList<>();

    private final MethodNode method;
    private final List<Integer> offsets;
    private final int firstFreeLocal;
    /** The index in {@code original} of the instruction at each label. */
    private final Map<LabelNode, Integer> positions = new HashMap<>();

    private final Set<Integer> jumpedTo = new HashSet<>();
    private final AbstractInsnNode body;

    /** {@code offsets} has one for each instruction. */
    MethodEditor(MethodNode method, List<Integer> offsets) {
        this.method = method;
        this.offsets = offsets;
        firstFreeLocal = method.maxLocals;
        method.maxStack += Code.MAX_STACK;
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof LabelNode) positions.put((LabelNode) node, original.size());
            if (node.getOpcode() >= 0) original.add(node);
        }
        for (AbstractInsnNode instruction : original) {
            for (LabelNode target : targetsOf(instruction)) jumpedTo.add(positions.get(target));
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) jumpedTo.add(positions.get(block.handler));
        labelAllocations();
        body = method.instructions.getFirst();
        labelEntry();
    }

    AbstractInsnNode at(int offset) {
        return original.get(Collections.binarySearch(offsets, offset));
    }

    /** The instruction that always runs just before the one at {@code offset}, or null. */
    AbstractInsnNode onlyPredecessorOf(int offset) {
        int index = Collections.binarySearch(offsets, offset);
        return index == 0 || jumpedTo.contains(index) ? null : original.get(index - 1);
    }

    boolean jumpsBack(int index) {
        for (LabelNode target : targetsOf(original.get(index))) {
            if (positions.get(target) <= index) return true;
        }
        return false;
    }

    /** The first of {@code count} locals that the method itself does not use. It is the same for every caller. */
    int spareLocals(int count) {
        method.maxLocals = Math.max(method.maxLocals, firstFreeLocal + count);
        return firstFreeLocal;
    }

    /** It runs once, even if a loop starts at the first instruction. */
    void onEntry(Code code) {
        method.instructions.insertBefore(body, code.instructions);
    }

    /** Jumps to the instruction come here. It follows what was inserted there earlier. */
    void before(AbstractInsnNode instruction, Code code) {
        boolean allocates = instruction.getOpcode() == Opcodes.NEW;
        method.instructions.insertBefore(allocates ? instruction.getPrevious() : instruction, code.instructions);
    }

    void after(AbstractInsnNode instruction, Code code) {
        method.instructions.insert(instruction, code.instructions);
    }

    void replace(AbstractInsnNode instruction, Code code) {
        after(instruction, code);
        method.instructions.remove(instruction);
    }

    /** A frame names an object that is not yet constructed by its {@code new}, so that needs a label of its own. */
    private void labelAllocations() {
        for (AbstractInsnNode instruction : original) {
            if (instruction.getOpcode() == Opcodes.NEW) method.instructions.insertBefore(instruction, new LabelNode());
        }
        for (AbstractInsnNode node : method.instructions) {
            if (!(node instanceof FrameNode)) continue;
            relabel(((FrameNode) node).local);
            relabel(((FrameNode) node).stack);
        }
    }

    private void relabel(List<Object> types) {
        for (int at = 0; types != null && at < types.size(); at++) {
            Object type = types.get(at);
            if (type instanceof LabelNode)
                types.set(at, original.get(positions.get(type)).getPrevious());
        }
    }

    /** The first line and the parameters reach back over the code that is added on entry. */
    private void labelEntry() {
        LabelNode entry = new LabelNode();
        method.instructions.insert(entry);
        for (AbstractInsnNode node = body; node.getOpcode() < 0; node = node.getNext()) {
            if (node instanceof LineNumberNode) ((LineNumberNode) node).start = entry;
        }
        for (LocalVariableNode variable : method.localVariables) {
            if (variable.start == body) variable.start = entry;
        }
    }

    private static List<LabelNode> targetsOf(AbstractInsnNode instruction) {
        List<LabelNode> targets = new ArrayList<>();
        if (instruction instanceof JumpInsnNode) {
            targets.add(((JumpInsnNode) instruction).label);
        } else if (instruction instanceof TableSwitchInsnNode) {
            targets.addAll(((TableSwitchInsnNode) instruction).labels);
            targets.add(((TableSwitchInsnNode) instruction).dflt);
        } else if (instruction instanceof LookupSwitchInsnNode) {
            targets.addAll(((LookupSwitchInsnNode) instruction).labels);
            targets.add(((LookupSwitchInsnNode) instruction).dflt);
        }
        return targets;
    }
}
