package fika.runtime.testing;

import static fika.runtime.testing.Reflection.call;

import java.util.Collections;
import java.util.Enumeration;
import java.util.Set;

/** Runs tests where the class path has JUnit 3 alone. It describes tests as JUnit 4 does. */
final class JUnit3Runner implements TestRunner {
    private final TestSession session;

    JUnit3Runner(TestSession session) {
        this.session = session;
    }

    static boolean isOfJUnit3(Set<String> marks) {
        return marks.contains("junit.framework.TestCase") || marks.contains(TestMarks.SUITE_METHOD);
    }

    @Override
    public boolean recognises(Set<String> marks) {
        return isOfJUnit3(marks) && !session.has(JUnit4Runner.REQUEST);
    }

    @Override
    public void run(Class<?> type) throws ReflectiveOperationException {
        JUnit4Runner tests = new JUnit4Runner(session);
        Object result =
                session.load("junit.framework.TestResult").getConstructor().newInstance();
        Reflection.Listener listener = (event, arguments) -> {
            String heard = event.equals("startTest") ? "started" : event.equals("endTest") ? "finished" : "failed";
            tests.hear(heard, arguments[0].toString(), arguments.length > 1 ? (Throwable) arguments[1] : null);
            return null;
        };
        call(result, "addListener", Reflection.implement(session, listener, "junit.framework.TestListener"));

        Class<?> suites = session.load("junit.framework.TestSuite");
        Object suite;
        try {
            suite = type.getMethod("suite").invoke(null);
        } catch (NoSuchMethodException none) {
            suite = suites.getConstructor(Class.class).newInstance(type);
        }
        run(suite, suites, tests, result);
    }

    /** A decorator, which is neither a case nor a suite, runs whole. */
    private static void run(Object test, Class<?> suites, JUnit4Runner tests, Object result)
            throws ReflectiveOperationException {
        if (suites.isInstance(test)) {
            Enumeration<?> children = (Enumeration<?>) call(test, "tests");
            for (Object child : Collections.list(children)) run(child, suites, tests, result);
        } else if (!test.toString().endsWith(")") || tests.wants(test.toString())) {
            call(test, "run", result);
        }
    }
}
