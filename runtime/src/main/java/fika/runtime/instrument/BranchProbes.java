package fika.runtime.instrument;

import fika.runtime.probes.TextDistance.Relation;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Shows the recorder the operands of a branch, just before the JVM decides it. */
final class BranchProbes implements Opcodes {
    private static final String OBJECTS = "Ljava/lang/Object;Ljava/lang/Object;";

    private final MethodEditor method;
    private final int id;
    private final String recorder;

    private BranchProbes(MethodEditor method, int id, String recorder) {
        this.method = method;
        this.id = id;
        this.recorder = recorder;
    }

    static void insert(MethodEditor method, Probe probe, String recorder) {
        BranchProbes probes = new BranchProbes(method, probe.id, recorder);
        AbstractInsnNode branch = method.at(probe.offset);
        AbstractInsnNode test = method.onlyPredecessorOf(probe.offset);
        int condition = branch.getOpcode() - IFEQ;
        boolean testsResult = test != null && branch.getOpcode() <= IFLE;
        if (testsResult && (probes.watchNumbers(test, condition) || probes.watchTexts(test, condition))) return;
        method.before(branch, probes.watchOperands(branch.getOpcode()));
    }

    private Code watchOperands(int opcode) {
        Code code = new Code();
        if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH)
            return code.op(DUP).push(id).call(recorder, "cases", "(II)V");
        boolean ofInts = opcode <= IF_ICMPLE;
        if (opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE) {
            code.op(DUP2).push(opcode - (ofInts ? IF_ICMPEQ : IF_ACMPEQ));
        } else {
            code.op(DUP).op(ofInts ? ICONST_0 : ACONST_NULL).push(opcode - (ofInts ? IFEQ : IFNULL));
        }
        return code.push(id)
                .call(recorder, ofInts ? "ints" : "references", ofInts ? "(IIII)V" : "(" + OBJECTS + "II)V");
    }

    /** A branch on longs or floats sees only the sign of their comparison, so the probe takes the place of that. */
    private boolean watchNumbers(AbstractInsnNode comparison, int condition) {
        int opcode = comparison.getOpcode();
        if (opcode < LCMP || opcode > DCMPG) return false;
        Code code = new Code();
        if (opcode != LCMP) code.push(opcode == FCMPL || opcode == DCMPL ? -1 : 1);
        code.push(condition).push(id);
        if (opcode == LCMP) code.call(recorder, "longs", "(JJII)I");
        else if (opcode <= FCMPG) code.call(recorder, "floats", "(FFIII)I");
        else code.call(recorder, "doubles", "(DDIII)I");
        method.replace(comparison, code);
        return true;
    }

    private boolean watchTexts(AbstractInsnNode call, int condition) {
        Relation relation = call instanceof MethodInsnNode ? relationOf((MethodInsnNode) call) : null;
        if (relation == null) return false;
        // The first spare local is left to a site's probe, which would keep the call's one argument there.
        int slot = method.spareLocals(3) + 1;
        method.before(call, new Code().op(DUP2).store(slot, Code.OBJECT, Code.OBJECT));
        Code after = new Code().op(DUP).load(slot, Code.OBJECT, Code.OBJECT);
        after.push(relation.ordinal()).push(condition).push(id);
        method.after(call, after.call(recorder, "texts", "(I" + OBJECTS + "III)V"));
        return true;
    }

    /** What a call that takes two objects and returns a boolean asks of strings, or null. */
    private static Relation relationOf(MethodInsnNode call) {
        if (call.getOpcode() == INVOKESTATIC) {
            boolean known =
                    call.owner.equals("java/util/Objects") || call.owner.equals("kotlin/jvm/internal/Intrinsics");
            return known && call.desc.equals("(" + OBJECTS + ")Z") ? Relation.EQUALS : null;
        }
        if (call.name.equals("equals") && call.desc.equals("(Ljava/lang/Object;)Z")) return Relation.EQUALS;
        return call.owner.equals("java/lang/String") && call.desc.endsWith(";)Z") ? Relation.of(call.name) : null;
    }
}
