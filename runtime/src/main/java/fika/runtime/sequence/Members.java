package fika.runtime.sequence;

import static org.objectweb.asm.Type.getConstructorDescriptor;
import static org.objectweb.asm.Type.getDescriptor;
import static org.objectweb.asm.Type.getMethodDescriptor;

import fika.runtime.loading.EnvironmentLoader;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the classes and members that statements name, in one loader. */
final class Members {
    private static final String PRIMITIVE_CODES = "ZBCSIJFDV";
    private static final Class<?>[] PRIMITIVES = {
        boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class, void.class
    };

    final EnvironmentLoader loader;
    private final Map<String, Class<?>> types = new HashMap<>();
    private final Map<String, AccessibleObject> members = new HashMap<>();

    Members(EnvironmentLoader loader) {
        this.loader = loader;
    }

    /** The class that a type in one of its supertypes stands for in {@code base}, or null if nothing narrows it. */
    static Class<?> narrowed(Type declared, Class<?> base) {
        if (!(declared instanceof TypeVariable) || base.getTypeParameters().length > 0) return null;
        for (Class<?> level : EnvironmentLoader.lineage(base)) {
            List<Type> supertypes = new ArrayList<>(Collections.singleton(level.getGenericSuperclass()));
            Collections.addAll(supertypes, level.getGenericInterfaces());
            for (Type supertype : supertypes) {
                if (!(supertype instanceof ParameterizedType)) continue;
                ParameterizedType generic = (ParameterizedType) supertype;
                int at = Arrays.asList(((Class<?>) generic.getRawType()).getTypeParameters())
                        .indexOf(declared);
                if (at < 0) continue;
                Type actual = generic.getActualTypeArguments()[at];
                if (actual instanceof ParameterizedType) actual = ((ParameterizedType) actual).getRawType();
                return actual instanceof Class ? (Class<?>) actual : narrowed(actual, base);
            }
        }
        return null;
    }

    Class<?> type(String descriptor) throws Statement.Invalid {
        Class<?> type = types.get(descriptor);
        if (type == null) types.put(descriptor, type = load(descriptor));
        return type;
    }

    /** By {@link Statement#member}, ready to be used. */
    AccessibleObject member(String key) throws Statement.Invalid {
        AccessibleObject member = members.get(key);
        if (member != null) return member;
        member = declaration(key);
        try {
            // The test's text stands in the member's package, and the worker does not.
            member.setAccessible(true);
        } catch (RuntimeException closedModule) {
            throw new Statement.Invalid(key + " is not accessible");
        }
        members.put(key, member);
        return member;
    }

    AccessibleObject declaration(String key) throws Statement.Invalid {
        String[] parts = key.split("\\.");
        try {
            AccessibleObject member = find(type('L' + parts[0] + ';'), parts[1], parts[2]);
            if (member == null) throw new Statement.Invalid(key + " is missing");
            return member;
        } catch (LinkageError broken) {
            throw new Statement.Invalid(parts[0] + " cannot be linked: " + broken);
        }
    }

    private Class<?> load(String descriptor) throws Statement.Invalid {
        if (descriptor.length() == 1) return PRIMITIVES[PRIMITIVE_CODES.indexOf(descriptor)];
        if (descriptor.startsWith("["))
            return Array.newInstance(type(descriptor.substring(1)), 0).getClass();
        try {
            return Class.forName(
                    descriptor.substring(1, descriptor.length() - 1).replace('/', '.'), false, loader);
        } catch (ClassNotFoundException | LinkageError missing) {
            throw new Statement.Invalid(descriptor + " cannot be loaded: " + missing);
        }
    }

    private static AccessibleObject find(Class<?> owner, String name, String descriptor) {
        if (name.equals("<init>")) {
            for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
                if (getConstructorDescriptor(constructor).equals(descriptor)) return constructor;
            }
            return null;
        }
        for (Class<?> type : EnvironmentLoader.lineage(owner)) {
            if (descriptor.startsWith("(")) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getName().equals(name)
                            && getMethodDescriptor(method).equals(descriptor)) return method;
                }
            } else {
                for (Field field : type.getDeclaredFields()) {
                    if (field.getName().equals(name)
                            && getDescriptor(field.getType()).equals(descriptor)) return field;
                }
            }
        }
        return null;
    }
}
