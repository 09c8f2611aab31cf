package fika.runtime.testing;

import fika.runtime.testing.TestSession.Status;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.TreeMap;

/**
 * Runs a class that uses nothing of JUnit but {@code @Test}, as most scenarios do. JUnit would only make an object and
 * call the method, but loading it takes a hundred times as long.
 */
final class DirectCalls {
    private static final String JUPITER = "org.junit.jupiter.api.Test";
    private static final String JUNIT4 = "org.junit.Test";

    private DirectCalls() {}

    static boolean needsNoFramework(TestSession session, Class<?> type) throws ReflectiveOperationException {
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        if (type.getSuperclass() != Object.class
                || type.getInterfaces().length > 0
                || type.getAnnotations().length > 0
                || (type.getModifiers() & (Modifier.ABSTRACT | Modifier.PRIVATE)) != 0
                || constructors.length != 1
                || constructors[0].getParameterCount() > 0) {
            return false;
        }
        for (Field field : type.getDeclaredFields()) {
            if (field.getAnnotations().length > 0) return false;
        }
        boolean hasTests = false;
        for (Method method : type.getDeclaredMethods()) {
            Annotation[] annotations = method.getAnnotations();
            if (annotations.length == 0 || annotations.length == 1 && annotations[0] instanceof SafeVarargs) continue;
            if (annotations.length > 1 || !isPlainTest(method, annotations[0], constructors[0])) return false;
            hasTests = true;
        }
        return hasTests && !isJUnitConfigured(session);
    }

    /** Its settings can give every test an extension or a time limit, or leave out those without a tag. */
    private static boolean isJUnitConfigured(TestSession session) {
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith("junit.")) return true;
        }
        return !Tags.INCLUDED.isEmpty() || session.loader.findResource("junit-platform.properties") != null;
    }

    static void run(TestSession session, Class<?> type) throws ReflectiveOperationException {
        Map<String, Method> tests = new TreeMap<>();
        for (Method method : type.getDeclaredMethods()) {
            boolean isTest = method.getAnnotations().length > 0 && method.getParameterCount() == 0;
            if (isTest && session.wants(type.getName(), method.getName())) tests.put(method.getName(), method);
        }
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        for (Method test : tests.values()) {
            boolean jupiter =
                    test.getAnnotations()[0].annotationType().getName().equals(JUPITER);
            String name = jupiter ? test.getName() + "()" : test.getName();
            test.setAccessible(true);
            session.started(type.getName(), test.getName(), name);
            Throwable thrown = null;
            try {
                test.invoke(constructor.newInstance());
            } catch (InvocationTargetException inTheTest) {
                thrown = inTheTest.getCause();
            } catch (Error inTheClassInitialiser) {
                thrown = inTheClassInitialiser;
            }
            session.finished(type.getName(), test.getName(), name, statusAfter(thrown), thrown);
        }
    }

    private static boolean isPlainTest(Method method, Annotation annotation, Constructor<?> constructor)
            throws ReflectiveOperationException {
        if (method.getParameterCount() > 0
                || method.getReturnType() != void.class
                || (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) != 0) {
            return false;
        }
        String mark = annotation.annotationType().getName();
        if (!mark.equals(JUNIT4)) return mark.equals(JUPITER);
        for (Method setting : annotation.annotationType().getDeclaredMethods()) {
            if (!setting.invoke(annotation).equals(setting.getDefaultValue())) return false;
        }
        return Modifier.isPublic(method.getModifiers()
                & constructor.getModifiers()
                & method.getDeclaringClass().getModifiers());
    }

    private static Status statusAfter(Throwable thrown) {
        if (thrown == null) return Status.PASSED;
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals("org.opentest4j.TestAbortedException")
                    || type.getName().equals("org.junit.internal.AssumptionViolatedException")) {
                return Status.SKIPPED;
            }
        }
        return Status.FAILED;
    }
}
