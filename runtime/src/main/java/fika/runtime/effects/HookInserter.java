package fika.runtime.effects;

import fika.runtime.instrument.ClassRewriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Puts a call of {@link JdkHook#enter} at the start of each {@link HookedMethod} in one class of the JDK. */
final class HookInserter extends ClassRewriter implements Opcodes {
    private static final int ARGUMENTS = 4;

    HookInserter(byte[] bytes) {
        super(bytes);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, thrown);
        HookedMethod hooked = HookedMethod.of(reader.getClassName(), name, descriptor);
        if (hooked == null) return writer;
        return new MethodVisitor(api, writer) {
            @Override
            public void visitCode() {
                super.visitCode();
                visitIntInsn(BIPUSH, hooked.ordinal());
                load(ALOAD, hooked.first, ACONST_NULL);
                load(ALOAD, hooked.second, ACONST_NULL);
                load(ILOAD, hooked.flags, ICONST_0);
                visitMethodInsn(
                        INVOKESTATIC,
                        SideEffectAgent.HOOK,
                        "enter",
                        "(ILjava/lang/Object;Ljava/lang/Object;I)V",
                        false);
            }

            @Override
            public void visitMaxs(int stack, int locals) {
                super.visitMaxs(Math.max(stack, ARGUMENTS), locals);
            }

            private void load(int opcode, int slot, int otherwise) {
                if (slot == HookedMethod.NONE) visitInsn(otherwise);
                else visitVarInsn(opcode, slot);
            }
        };
    }
}
