package fika.worker;

import static fika.worker.TestSession.call;

import java.util.Collections;
import java.util.Enumeration;

/** Runs tests where the class path has JUnit 3 alone. It describes tests as JUnit 4 does. */
final class JUnit3Tests {
    private JUnit3Tests() {}

    static void run(TestSession session, Class<?> type) throws ReflectiveOperationException {
        JUnit4Tests tests = new JUnit4Tests(session);
        Object result = session.load("junit.framework.TestResult").getConstructor().newInstance();
        TestSession.Listener listener = (event, arguments) -> {
            String heard = event.equals("startTest") ? "started" : event.equals("endTest") ? "finished" : "failed";
            tests.hear(heard, arguments[0].toString(), arguments.length > 1 ? (Throwable) arguments[1] : null);
            return null;
        };
        call(result, "addListener", session.implement(listener, "junit.framework.TestListener"));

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
    private static void run(Object test, Class<?> suites, JUnit4Tests tests, Object result)
            throws ReflectiveOperationException {
        if (suites.isInstance(test)) {
            Enumeration<?> children = (Enumeration<?>) call(test, "tests");
            for (Object child : Collections.list(children)) run(child, suites, tests, result);
        } else if (!test.toString().endsWith(")") || tests.wants(test.toString())) {
            call(test, "run", result);
        }
    }
}
