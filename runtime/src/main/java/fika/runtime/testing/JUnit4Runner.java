package fika.runtime.testing;

import static fika.runtime.testing.Reflection.call;

import fika.runtime.loading.ClassPathPart;
import fika.runtime.testing.TestSession.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Runs tests with JUnit 4, which also runs those of JUnit 3. */
final class JUnit4Runner implements TestRunner {
    static final String REQUEST = "org.junit.runner.Request";

    /** JUnit's listener and filter are classes, so their subclasses need a loader that sees JUnit. */
    private static final class Adapters extends ClassLoader {
        Adapters(ClassLoader junit) {
            super(junit);
        }

        Object make(String name, Object delegate) throws ReflectiveOperationException {
            try {
                byte[] bytes =
                        ClassPathPart.readAll(JUnit4Runner.class.getResourceAsStream("junit4/" + name + ".class"));
                return defineClass(null, bytes, 0, bytes.length)
                        .getConstructors()[0]
                        .newInstance(delegate);
            } catch (IOException unreadable) {
                throw new UncheckedIOException(unreadable);
            }
        }
    }

    private final TestSession session;
    private String running;
    private Status status;
    private Throwable thrown;

    JUnit4Runner(TestSession session) {
        this.session = session;
    }

    @Override
    public boolean recognises(Set<String> marks) {
        return marks.contains("org.junit.Test")
                || marks.contains("org.junit.runner.RunWith")
                || JUnit3Runner.isOfJUnit3(marks) && session.has(REQUEST);
    }

    @Override
    public void run(Class<?> type) throws ReflectiveOperationException {
        Adapters adapters = new Adapters(session.loader);
        Object runner = call(call(session.load(REQUEST), "aClass", type), "getRunner");
        try {
            Predicate<String> wants = this::wants;
            if (session.load("org.junit.runner.manipulation.Filterable").isInstance(runner)) {
                call(runner, "filter", adapters.make("TestFilter", wants));
            }
        } catch (InvocationTargetException failure) {
            if (failure.getCause().getClass().getSimpleName().equals("NoTestsRemainException")) return;
            throw failure;
        }
        BiConsumer<String[], Throwable> listener = (event, cause) -> hear(event[0], event[1], cause);
        Object core =
                session.load("org.junit.runner.JUnitCore").getConstructor().newInstance();
        call(core, "addListener", adapters.make("Listener", listener));
        call(core, "run", runner);
    }

    /** JUnit describes a test as {@code method[arguments](class)}, and a class by its name alone. */
    boolean wants(String description) {
        String owner = ownerOf(description);
        String method = methodOf(description);
        try {
            return session.wants(owner, method) && Tags.allowCategories(session, owner, method);
        } catch (ReflectiveOperationException unreadable) {
            throw new IllegalStateException(unreadable);
        }
    }

    void hear(String event, String description, Throwable cause) {
        if (event.equals("started")) {
            running = description;
            status = Status.PASSED;
            thrown = null;
            session.started(ownerOf(description), methodOf(description), nameOf(description));
        } else if (event.equals("finished")) {
            running = null;
            report(description, status, thrown);
        } else {
            Status outcome = event.equals("failed") ? Status.FAILED : Status.SKIPPED;
            if (!description.equals(running)) {
                report(description, outcome, cause);
            } else if (status != Status.FAILED) {
                status = outcome;
                thrown = cause;
            }
        }
    }

    private void report(String description, Status outcome, Throwable cause) {
        session.finished(ownerOf(description), methodOf(description), nameOf(description), outcome, cause);
    }

    private static int classStart(String description) {
        return description.endsWith(")") ? description.lastIndexOf('(') : -1;
    }

    private String ownerOf(String description) {
        int start = classStart(description);
        return start < 0 ? session.type : description.substring(start + 1, description.length() - 1);
    }

    private static String nameOf(String description) {
        return classStart(description) < 0 ? description : description.substring(0, classStart(description));
    }

    private static String methodOf(String description) {
        String method = classStart(description) < 0 ? "" : nameOf(description).split("[\\[(]", -1)[0];
        return method.equals("initializationError") ? "" : method;
    }
}
