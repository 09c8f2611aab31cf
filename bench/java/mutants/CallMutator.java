package fika.mutants;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Changes what one call or static field gives, and leaves out a call whose result is not used. */
final class CallMutator extends ClassVisitor implements Opcodes {
    /** What the instruction turned out to be. */
    enum Target {
        NONE,
        WITHOUT_RESULT,
        WITH_RESULT
    }

    private final String method;
    private final int wanted;
    private final boolean isDiscarded;
    private boolean isPopped;
    private int offset = -1;
    private int previous = -1;
    private Target target = Target.NONE;
    private final ClassWriter writer;

    private CallMutator(ClassWriter writer, String method, int offset, boolean isDiscarded) {
        super(ASM9, writer);
        this.isDiscarded = isDiscarded;
        this.writer = writer;
        this.method = method;
        wanted = offset;
    }

    /** {@code method} is a name and a descriptor. */
    static CallMutator of(byte[] bytes, String method, int offset) {
        CallMutator first = of(bytes, method, offset, false);
        return first.isPopped ? of(bytes, method, offset, true) : first;
    }

    private static CallMutator of(byte[] bytes, String method, int offset, boolean isDiscarded) {
        CallMutator mutator = new CallMutator(new ClassWriter(ClassWriter.COMPUTE_MAXS), method, offset, isDiscarded);
        new ClassReader(bytes) {
            @Override
            protected void readBytecodeInstructionOffset(int at) {
                mutator.previous = mutator.offset;
                mutator.offset = at;
            }
        }.accept(mutator, 0);
        return mutator;
    }

    Target target() {
        return target;
    }

    byte[] bytes() {
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String generic, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, generic, thrown);
        return method.equals(name + descriptor) ? new Editor(next) : next;
    }

    private final class Editor extends MethodVisitor {
        /** Objects that have been allocated and not yet constructed. Without one, a constructor is `super(...)`. */
        private int allocated;

        Editor(MethodVisitor next) {
            super(ASM9, next);
        }

        @Override
        public void visitInsn(int opcode) {
            isPopped |= previous == wanted && (opcode == POP || opcode == POP2);
            super.visitInsn(opcode);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if (opcode == NEW) allocated++;
            super.visitTypeInsn(opcode, type);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            super.visitFieldInsn(opcode, owner, name, descriptor);
            if (offset == wanted && opcode == GETSTATIC) changeTop(Type.getType(descriptor));
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            boolean isConstructor = name.equals("<init>");
            boolean makesObject = isConstructor && allocated > 0;
            if (makesObject) allocated--;
            Type result = makesObject ? Type.getObjectType(owner) : Type.getReturnType(descriptor);
            if (offset == wanted && !isConstructor && (result.getSort() == Type.VOID || isDiscarded)) {
                Type[] arguments = Type.getArgumentTypes(descriptor);
                for (int at = arguments.length - 1; at >= 0; at--) visitInsn(arguments[at].getSize() == 2 ? POP2 : POP);
                if (opcode != INVOKESTATIC) visitInsn(POP);
                if (isDiscarded) visitInsn(result.getSize() == 2 ? LCONST_0 : ICONST_0);
                target = Target.WITHOUT_RESULT;
                return;
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (offset == wanted && result.getSort() != Type.VOID) changeTop(result);
        }

        private void changeTop(Type type) {
            target = Target.WITH_RESULT;
            if (type.equals(Type.getType(String.class))) {
                String valueOf = "(Ljava/lang/Object;)Ljava/lang/String;";
                super.visitMethodInsn(INVOKESTATIC, "java/lang/String", "valueOf", valueOf, false);
                visitLdcInsn("!");
                String concat = "(Ljava/lang/String;)Ljava/lang/String;";
                super.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "concat", concat, false);
            } else if (type.getSort() >= Type.ARRAY) {
                visitInsn(POP);
                visitInsn(ACONST_NULL);
            } else {
                visitInsn(
                        switch (type.getSort()) {
                            case Type.LONG -> LCONST_1;
                            case Type.FLOAT -> FCONST_1;
                            case Type.DOUBLE -> DCONST_1;
                            default -> ICONST_1;
                        });
                visitInsn(type.getSort() == Type.BOOLEAN ? IXOR : type.getOpcode(IADD));
            }
        }
    }
}
