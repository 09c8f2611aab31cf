package fika.worker;

import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs the chosen tests of one class or resource, with the frameworks that they were written for. */
final class RunTests implements Handler {
    @Override
    public void handle(In request, Exchange exchange) throws ReflectiveOperationException {
        SpaceLoader loader = exchange.space().loader(Space.Fresh.read(request), request.classes());
        TestSession session = new TestSession(request, exchange, loader);
        try {
            if (session.type.isEmpty()) PlatformTests.run(session, null);
            else runClass(session);
        } catch (InvocationTargetException inTheFramework) {
            session.failedOutsideTests(inTheFramework.getCause());
        } catch (LinkageError unloadable) {
            session.failedOutsideTests(unloadable);
        } finally {
            Probes.witness = null;
        }
    }

    private static void runClass(TestSession session) throws ReflectiveOperationException {
        if (!session.has(session.type)) return;
        Class<?> type = session.load(session.type);
        if (session.wantsOneMethod() && PlainTests.needsNoFramework(session, type)) {
            PlainTests.run(session, type);
            return;
        }
        Set<String> marks = marksOf(type);
        boolean junit3 = marks.contains("junit.framework.TestCase") || marks.contains("suite()");
        boolean junit4 = marks.contains("org.junit.Test") || marks.contains("org.junit.runner.RunWith");
        boolean testNg =
                marks.contains("org.testng.annotations.Test") || marks.contains("org.testng.annotations.Factory");
        boolean jupiter = false;
        for (String mark : marks) jupiter |= mark.startsWith("org.junit.jupiter.");

        if (testNg) TestNgTests.run(session, type);
        if (junit4 || junit3 && session.has("org.junit.runner.Request")) JUnit4Tests.run(session, type);
        else if (junit3) JUnit3Tests.run(session, type);
        if (!jupiter && (testNg || junit3 || junit4)) return;

        if (PlatformTests.canRun(session, jupiter)) PlatformTests.run(session, type);
        else if (PlainTests.needsNoFramework(session, type)) PlainTests.run(session, type);
        else if (jupiter) throw PlatformTests.missingJars(session);
    }

    /** The names of the class's supertypes, and of the annotations on them and their methods. */
    private static Set<String> marksOf(Class<?> type) {
        Set<String> marks = new HashSet<>();
        List<Annotation> annotations = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            marks.add(level.getName());
            Collections.addAll(annotations, level.getDeclaredAnnotations());
            for (Method method : level.getDeclaredMethods()) {
                Collections.addAll(annotations, method.getDeclaredAnnotations());
                boolean makesSuite = method.getName().equals("suite") && Modifier.isStatic(method.getModifiers());
                if (makesSuite && method.getReturnType().getName().startsWith("junit.")) marks.add("suite()");
            }
        }
        for (Annotation annotation : annotations) marks.add(annotation.annotationType().getName());
        return marks;
    }
}
