package fika.runtime.testing;

import static fika.runtime.testing.Reflection.call;

import fika.runtime.protocol.InputError;
import fika.runtime.testing.TestSession.Status;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs tests on the JUnit Platform: Jupiter 5 and 6, jqwik, Cucumber, and any other engine on the class path. */
final class PlatformRunner implements TestRunner {
    private static final String LAUNCHER = "org.junit.platform.launcher.";
    private static final String FACTORY = LAUNCHER + "core.LauncherFactory";
    private static final String ENGINE = "org.junit.platform.engine.";

    private final TestSession session;
    /** By unique id: the class and the method of each test or container that has started. */
    private final Map<Object, String[]> places = new HashMap<>();

    PlatformRunner(TestSession session) {
        this.session = session;
    }

    @Override
    public boolean recognises(Set<String> marks) {
        return marks.contains(TestMarks.TESTABLE) || usesJupiter(marks);
    }

    @Override
    public void run(Class<?> type) throws ReflectiveOperationException {
        Set<String> marks = TestMarks.of(type);
        boolean hasEngine = !usesJupiter(marks) || session.has("org.junit.jupiter.engine.JupiterTestEngine");
        if (hasEngine && session.has(FACTORY)) execute(type);
        else if (DirectCalls.needsNoFramework(session, type)) DirectCalls.run(session, type);
        else if (recognises(marks)) throw missingJars();
    }

    void runResource() throws ReflectiveOperationException {
        if (!session.has(FACTORY)) throw missingJars();
        execute(null);
    }

    private static boolean usesJupiter(Set<String> marks) {
        for (String mark : marks) {
            if (mark.startsWith("org.junit.jupiter.")) return true;
        }
        return false;
    }

    private InputError missingJars() {
        return new InputError(
                session.type + session.resource,
                "it needs the JUnit Platform's launcher and its engine",
                "Run the project's tests once, or add junit-platform-launcher and junit-jupiter-engine to --classpath");
    }

    /** {@code type} is null for a resource. */
    private void execute(Class<?> type) throws ReflectiveOperationException {
        Object builder = call(session.load(LAUNCHER + "core.LauncherDiscoveryRequestBuilder"), "request");
        call(builder, "selectors", Collections.singletonList(selector(type)));
        // A trace belongs to one test only if tests take turns.
        call(builder, "configurationParameter", "junit.jupiter.execution.parallel.enabled", "false");
        call(builder, "configurationParameter", "cucumber.execution.parallel.enabled", "false");
        // jqwik would otherwise keep a file of earlier failures, and try those first.
        call(builder, "configurationParameter", "jqwik.database", "");
        // The worker runs these frameworks itself.
        Object engines = call(session.load(LAUNCHER + "EngineFilter"), "excludeEngines", (Object)
                new String[] {"junit-vintage", "testng"});
        call(builder, "filters", arrayOf(ENGINE + "Filter", engines));
        Object tests = Reflection.implement(session, this::filter, LAUNCHER + "PostDiscoveryFilter");
        call(builder, "filters", arrayOf(ENGINE + "Filter", tests));
        addTagFilter(builder, "includeTags", Tags.INCLUDED);
        addTagFilter(builder, "excludeTags", Tags.EXCLUDED);

        Object listener = Reflection.implement(session, this::hear, LAUNCHER + "TestExecutionListener");
        Object launcher = call(session.load(FACTORY), "create");
        call(launcher, "execute", call(builder, "build"), arrayOf(LAUNCHER + "TestExecutionListener", listener));
    }

    private void addTagFilter(Object builder, String kind, List<String> tags) throws ReflectiveOperationException {
        if (tags.isEmpty()) return;
        call(builder, "filters", arrayOf(ENGINE + "Filter", call(session.load(LAUNCHER + "TagFilter"), kind, tags)));
    }

    private Object selector(Class<?> type) throws ReflectiveOperationException {
        Class<?> selectors = session.load(ENGINE + "discovery.DiscoverySelectors");
        if (type != null) return call(selectors, "selectClass", type);
        if (session.line == 0) return call(selectors, "selectClasspathResource", session.resource);
        Object position = call(session.load(ENGINE + "discovery.FilePosition"), "from", session.line);
        return call(selectors, "selectClasspathResource", session.resource, position);
    }

    private Object filter(String event, Object[] arguments) throws ReflectiveOperationException {
        if (!event.equals("apply")) return null;
        String[] place = placeOf(arguments[0], new String[] {session.type + session.resource, ""});
        boolean wanted = session.wants(place[0], place[1], keyOf(arguments[0], place));
        return call(session.load(ENGINE + "FilterResult"), "includedIf", wanted);
    }

    private Object hear(String event, Object[] arguments) throws ReflectiveOperationException {
        if (!event.startsWith("execution")) return null;
        Object node = arguments[0];
        String[] parent = places.get(((Optional<?>) call(node, "getParentId")).orElse(null));
        String[] place = placeOf(node, parent != null ? parent : new String[] {session.type + session.resource, ""});
        places.put(call(node, "getUniqueId"), place);
        String name = (String) call(node, "getDisplayName");
        boolean isTest = (Boolean) call(node, "isTest");

        if (event.equals("executionSkipped")) {
            session.finished(place[0], place[1], name, Status.SKIPPED, null);
        } else if (event.equals("executionStarted")) {
            if (isTest || !place[1].isEmpty()) session.started(place[0], place[1], name, keyOf(node, place));
        } else {
            String status = call(arguments[1], "getStatus").toString();
            Throwable thrown = (Throwable) ((Optional<?>) call(arguments[1], "getThrowable")).orElse(null);
            Status outcome =
                    status.equals("FAILED") ? Status.FAILED : status.equals("ABORTED") ? Status.SKIPPED : Status.PASSED;
            if (isTest || outcome != Status.PASSED) session.finished(place[0], place[1], name, outcome, thrown);
        }
        return null;
    }

    /** The class and the method of a descriptor or identifier. */
    private static String[] placeOf(Object node, String[] otherwise) throws ReflectiveOperationException {
        Object source = ((Optional<?>) call(node, "getSource")).orElse(null);
        String kind = source == null ? "" : source.getClass().getSimpleName();
        if (kind.equals("ClassSource")) return new String[] {(String) call(source, "getClassName"), ""};
        if (!kind.equals("MethodSource")) return otherwise;
        return new String[] {(String) call(source, "getClassName"), (String) call(source, "getMethodName")};
    }

    private static String keyOf(Object node, String[] place) throws ReflectiveOperationException {
        return place[1].isEmpty() ? call(node, "getUniqueId").toString() : TestSession.keyOf(place[0], place[1]);
    }

    private Object arrayOf(String type, Object element) throws ClassNotFoundException {
        Object array = Array.newInstance(session.load(type), 1);
        Array.set(array, 0, element);
        return array;
    }
}
