package fika.runtime.instrument;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Lets the worker stop a loop, a recursion or an exit without ending the JVM. */
final class GuardChecks {
    private GuardChecks() {}

    static void insert(MethodEditor method, String guards) {
        boolean calls = false;
        for (int index = 0; index < method.original.size(); index++) {
            AbstractInsnNode instruction = method.original.get(index);
            if (method.jumpsBack(index)) method.before(instruction, new Code().call(guards, "check", "()V"));
            if (!(instruction instanceof MethodInsnNode)) continue;
            calls = true;
            MethodInsnNode call = (MethodInsnNode) instruction;
            boolean ofRuntime = call.owner.equals("java/lang/Runtime");
            boolean exits = call.name.equals("exit") || call.name.equals("halt");
            if (exits && (ofRuntime || call.owner.equals("java/lang/System"))) {
                method.replace(call, new Code().call(guards, "exit", ofRuntime ? "(Ljava/lang/Runtime;I)V" : "(I)V"));
            }
        }
        // Only a method that calls another can recurse.
        if (calls) method.onEntry(new Code().call(guards, "check", "()V"));
    }
}
