package fika.runtime.testing;

import static fika.runtime.testing.Reflection.call;

import fika.runtime.testing.TestSession.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs tests with TestNG 6 or 7. */
final class TestNgRunner implements TestRunner {
    private final TestSession session;

    TestNgRunner(TestSession session) {
        this.session = session;
    }

    @Override
    public boolean recognises(Set<String> marks) {
        return marks.contains("org.testng.annotations.Test") || marks.contains("org.testng.annotations.Factory");
    }

    @Override
    public void run(Class<?> type) throws ReflectiveOperationException {
        Class<?> main = session.load("org.testng.TestNG");
        Object testNg = main.getConstructor(boolean.class).newInstance(false);
        List<Class<?>> classes = new ArrayList<>();
        for (String companion : session.companions) classes.add(session.load(companion));
        classes.add(type);
        call(testNg, "setTestClasses", (Object) classes.toArray(new Class<?>[0]));
        call(testNg, "setVerbose", 0);
        if (!Tags.INCLUDED.isEmpty()) call(testNg, "setGroups", String.join(",", Tags.INCLUDED));
        if (!Tags.EXCLUDED.isEmpty()) call(testNg, "setExcludedGroups", String.join(",", Tags.EXCLUDED));
        Object listener = Reflection.implement(
                session,
                this::hear,
                "org.testng.ITestListener",
                "org.testng.IConfigurationListener",
                "org.testng.IMethodInterceptor");
        main.getMethod("addListener", session.load("org.testng.ITestNGListener"))
                .invoke(testNg, listener);
        call(testNg, "run");
    }

    private Object hear(String event, Object[] arguments) throws ReflectiveOperationException {
        if (event.equals("intercept")) return choose((List<?>) arguments[0]);
        // TestNG 7 tells of each configuration method twice, the second time with the test that it is for.
        boolean ofSetUp = event.equals("onConfigurationFailure") && arguments.length == 1;
        if (!ofSetUp && !event.startsWith("onTest")) return null;

        Object result = arguments[0];
        String owner = (String) call(call(result, "getTestClass"), "getName");
        String method = (String) call(call(result, "getMethod"), "getMethodName");
        Object[] parameters = (Object[]) call(result, "getParameters");
        String name = parameters.length == 0 ? method : method + Arrays.deepToString(parameters);
        if (event.equals("onTestStart")) {
            session.started(owner, method, name);
        } else {
            Status status =
                    event.contains("Fail") ? Status.FAILED : event.contains("Skip") ? Status.SKIPPED : Status.PASSED;
            session.finished(owner, ofSetUp ? "" : method, name, status, (Throwable) call(result, "getThrowable"));
        }
        return null;
    }

    /** The tests that are wanted, with those that they depend on. */
    private List<Object> choose(List<?> instances) throws ReflectiveOperationException {
        Set<Object> needed = new HashSet<>();
        List<Object> chosen = new ArrayList<>();
        for (int before = -1; before < needed.size(); ) {
            before = needed.size();
            chosen.clear();
            for (Object instance : instances) {
                Object test = call(instance, "getMethod");
                String name = (String) call(test, "getMethodName");
                boolean isNeeded = needed.contains(name);
                for (String group : (String[]) call(test, "getGroups")) isNeeded |= needed.contains(group);
                if (!isNeeded && !session.wants((String) call(call(test, "getTestClass"), "getName"), name)) continue;
                chosen.add(instance);
                needed.addAll(Arrays.asList((String[]) call(test, "getGroupsDependedUpon")));
                for (String other : (String[]) call(test, "getMethodsDependedUpon")) {
                    needed.add(other.substring(other.lastIndexOf('.') + 1));
                }
            }
        }
        return chosen;
    }
}
