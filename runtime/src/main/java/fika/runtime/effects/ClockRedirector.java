package fika.runtime.effects;

import fika.runtime.instrument.ClassRewriter;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;

/** Has one class read {@link ShiftedClock} in place of the JVM's clocks. */
final class ClockRedirector extends ClassRewriter {
    private static final List<String> CLOCKS = Arrays.asList(
            "java/lang/System.currentTimeMillis",
            "java/lang/System.nanoTime",
            "jdk/internal/misc/VM.getNanoTimeAdjustment");
    private static final int METHOD_CONSTANT = 10;

    ClockRedirector(byte[] bytes) {
        super(bytes);
    }

    /** This looks only at the constant pool, so the many classes that read no clock cost little. */
    boolean readsClock() {
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int index = 1; index < reader.getItemCount(); index++) {
            int start = reader.getItem(index);
            if (start == 0 || reader.readByte(start - 1) != METHOD_CONSTANT) continue;
            String name = reader.readUTF8(reader.getItem(reader.readUnsignedShort(start + 2)), buffer);
            if (CLOCKS.contains(reader.readClass(start, buffer) + '.' + name)) return true;
        }
        return false;
    }

    @Override
    public MethodVisitor visitMethod(int access, String method, String type, String signature, String[] thrown) {
        return new MethodVisitor(api, super.visitMethod(access, method, type, signature, thrown)) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean ofInterface) {
                super.visitMethodInsn(opcode, redirected(owner, name), name, descriptor, ofInterface);
            }

            @Override
            public void visitInvokeDynamicInsn(String name, String descriptor, Handle factory, Object... arguments) {
                for (int at = 0; at < arguments.length; at++) {
                    if (arguments[at] instanceof Handle) arguments[at] = redirected((Handle) arguments[at]);
                }
                super.visitInvokeDynamicInsn(name, descriptor, factory, arguments);
            }
        };
    }

    private static String redirected(String owner, String name) {
        return CLOCKS.contains(owner + '.' + name) ? SideEffectAgent.CLOCK : owner;
    }

    private static Handle redirected(Handle handle) {
        String owner = redirected(handle.getOwner(), handle.getName());
        return new Handle(handle.getTag(), owner, handle.getName(), handle.getDesc(), handle.isInterface());
    }
}
