package fika.worker;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Makes the objects that a test's text would make with a lambda or an anonymous class. Each has a class of its own
 * kind, which keeps the statement's inputs in an array. No method has a branch, so none needs a stack map.
 */
final class StandIns {
    private static final int ACONST_NULL = 0x01, ICONST_0 = 0x03, LCONST_0 = 0x09, SIPUSH = 0x11, ILOAD = 0x15,
            ALOAD = 0x19, AALOAD = 0x32, IRETURN = 0xAC, RETURN = 0xB1, GETFIELD = 0xB4, PUTFIELD = 0xB5,
            POP = 0x57, INVOKEVIRTUAL = 0xB6, INVOKESPECIAL = 0xB7, ATHROW = 0xBF, CHECKCAST = 0xC0;
    private static final String INPUTS = "[Ljava/lang/Object;";

    private final Members members;
    private final Map<String, Constructor<?>> known = new HashMap<>();
    private int classCount;

    StandIns(Members members) {
        this.members = members;
    }

    Object create(Statement statement, Object[] inputs)
            throws Statement.Invalid, InvocationTargetException, IllegalAccessException, InstantiationException {
        StringBuilder key = new StringBuilder(statement.member);
        for (Statement.Answer answer : statement.answers) {
            key.append(answer.name).append(answer.descriptor).append(answer.kind).append(answer.index);
        }
        Constructor<?> constructor = known.get(key.toString());
        if (constructor == null) known.put(key.toString(), constructor = define(statement));
        Object[] arguments = Arrays.copyOf(inputs, constructor.getParameterCount());
        arguments[arguments.length - 1] = inputs;
        return constructor.newInstance(arguments);
    }

    private Constructor<?> define(Statement statement) throws Statement.Invalid {
        Class<?> base = members.type(statement.type);
        // In the package of the class that it extends, where that has members that only the package can see.
        String prefix = SpaceLoader.originOf(base) == Origin.PLATFORM ? "Jdk" : base.getName();
        String name = prefix + "$FikaStandIn" + classCount++;
        try {
            Class<?>[] parameters = base.isInterface()
                    ? new Class<?>[0]
                    : ((Constructor<?>) members.declaration(statement.member)).getParameterTypes();
            byte[] bytes = new Writer(name, base).write(parameters, statement.answers);
            return members.loader.define(name, bytes).getConstructors()[0];
        } catch (LinkageError | SecurityException | TypeNotPresentException refused) {
            throw new Statement.Invalid("no stand-in can extend " + base.getName() + ": " + refused);
        }
    }

    private static final class Writer {
        private final PoolWriter pool = new PoolWriter(1);
        private final Out methods = new Out();
        private final Class<?> base;
        private final int self;
        private final int parent;
        private final int inputs;
        private int methodCount;

        Writer(String name, Class<?> base) {
            this.base = base;
            self = pool.type(name.replace('.', '/'));
            parent = pool.type(base.isInterface() ? Object.class : base);
            inputs = pool.member(self, "inputs", INPUTS);
        }

        byte[] write(Class<?>[] parameters, Statement.Answer[] answers) {
            writeConstructor(parameters);
            for (Map.Entry<String, Method> entry : inheritedMethods().entrySet()) {
                Method method = entry.getValue();
                Statement.Answer answer = null;
                for (Statement.Answer candidate : answers) {
                    String start = candidate.descriptor.substring(0, candidate.descriptor.indexOf(')') + 1);
                    if (entry.getKey().startsWith(candidate.name + start)) answer = candidate;
                }
                if (answer != null || Modifier.isAbstract(method.getModifiers())) {
                    writeMethod(method.getName(), Members.descriptor(method), body(method, answer));
                }
            }
            Out body = new Out().u16(Modifier.PUBLIC).u16(self).u16(parent).u16(base.isInterface() ? 1 : 0);
            if (base.isInterface()) body.u16(pool.type(base));
            body.u16(1).u16(Modifier.PRIVATE).u16(pool.text("inputs")).u16(pool.text(INPUTS)).u16(0);
            body.u16(methodCount).append(methods).u16(0);
            return new Out().u32(0xCAFEBABE).u32(52).u16(pool.count()).append(pool.entries()).append(body).toByteArray();
        }

        /** By name and descriptor, the declaration that a subtype would inherit. */
        private Map<String, Method> inheritedMethods() {
            Map<String, Method> inherited = new LinkedHashMap<>();
            for (Class<?> type : Members.lineage(base)) {
                for (Method method : type.getDeclaredMethods()) {
                    if ((method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) != 0) continue;
                    String key = method.getName() + Members.descriptor(method);
                    Method other = inherited.get(key);
                    boolean overrides = other != null && other.getDeclaringClass().isInterface()
                            && (type == Object.class || other.getDeclaringClass().isAssignableFrom(type));
                    if (other == null || overrides) inherited.put(key, method);
                }
            }
            return inherited;
        }

        /** The inputs are stored first, since the constructor that it calls may call a method. */
        private void writeConstructor(Class<?>[] parameters) {
            Out code = new Out().u8(ALOAD).u8(0).u8(ALOAD).u8(slot(parameters, parameters.length));
            code.u8(PUTFIELD).u16(inputs).u8(ALOAD).u8(0);
            for (int at = 0; at < parameters.length; at++) code.u8(ILOAD + family(parameters[at])).u8(slot(parameters, at));
            MethodType inherited = MethodType.methodType(void.class, parameters);
            code.u8(INVOKESPECIAL).u16(pool.member(parent, "<init>", inherited.toMethodDescriptorString())).u8(RETURN);
            writeMethod("<init>", inherited.appendParameterTypes(Object[].class).toMethodDescriptorString(), code);
        }

        private Out body(Method method, Statement.Answer answer) {
            Class<?> result = method.getReturnType();
            Out code = new Out();
            // The casts of the bridge that javac would make.
            Type[] declared = method.getGenericParameterTypes();
            for (int at = 0; at < declared.length; at++) {
                Class<?> actual = Members.narrowed(declared[at], base);
                if (actual == null) continue;
                code.u8(ALOAD).u8(slot(method.getParameterTypes(), at)).u8(CHECKCAST).u16(pool.type(actual)).u8(POP);
            }
            if (answer != null && answer.kind == Statement.Answer.Kind.THROWS) {
                return loadInput(code, answer.index).u8(CHECKCAST).u16(pool.type(Throwable.class)).u8(ATHROW);
            }
            if (result == void.class) return code.u8(RETURN);
            if (answer == null) {
                code.u8(new int[] {ICONST_0, LCONST_0, LCONST_0 + 2, LCONST_0 + 5, ACONST_NULL}[family(result)]);
            } else if (answer.kind == Statement.Answer.Kind.RETURNS_THIS) {
                code.u8(ALOAD).u8(0);
            } else if (answer.kind == Statement.Answer.Kind.RETURNS_ARGUMENT) {
                Class<?>[] parameters = method.getParameterTypes();
                code.u8(ILOAD + family(parameters[answer.index])).u8(slot(parameters, answer.index));
            } else if (result.isPrimitive()) {
                int box = pool.type(result == boolean.class ? Boolean.class : result == char.class ? Character.class : Number.class);
                loadInput(code, answer.index).u8(CHECKCAST).u16(box);
                code.u8(INVOKEVIRTUAL).u16(pool.member(box, result.getName() + "Value", "()" + Members.descriptor(result)));
            } else {
                loadInput(code, answer.index);
            }
            if (!result.isPrimitive()) code.u8(CHECKCAST).u16(pool.type(result));
            return code.u8(IRETURN + family(result));
        }

        private Out loadInput(Out code, int index) {
            return code.u8(ALOAD).u8(0).u8(GETFIELD).u16(inputs).u8(SIPUSH).u16(index).u8(AALOAD);
        }

        private void writeMethod(String name, String descriptor, Out code) {
            int slots = descriptor.length() + 2;  // No parameter takes more than two for each of its characters.
            Out attribute = new Out().u16(2 * slots).u16(2 * slots).bytes(code.toByteArray()).u16(0).u16(0);
            methods.u16(Modifier.PUBLIC).u16(pool.text(name)).u16(pool.text(descriptor));
            methods.u16(1).u16(pool.text("Code")).bytes(attribute.toByteArray());
            methodCount++;
        }

        /** How far a type's load or return instruction is from that of {@code int}. */
        private static int family(Class<?> type) {
            return !type.isPrimitive() ? 4 : type == long.class ? 1 : type == float.class ? 2 : type == double.class ? 3 : 0;
        }

        private static int slot(Class<?>[] parameters, int index) {
            int slot = 1;
            for (int at = 0; at < index; at++) slot += parameters[at] == long.class || parameters[at] == double.class ? 2 : 1;
            return slot;
        }
    }
}
