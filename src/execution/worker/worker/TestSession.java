package fika.worker;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One request to run tests: which are wanted, and where their results go. The worker is compiled without any test
 * framework, so this also has the means to call one by reflection.
 */
final class TestSession {
    /** {@code jvm::TestStatus}. */
    enum Status { PASSED, FAILED, SKIPPED, TIMED_OUT, CRASHED }

    /** What a listener of a framework does. Null is the answer of a method that it does not care about. */
    interface Listener {
        Object hear(String method, Object[] arguments) throws ReflectiveOperationException;
    }

    final SpaceLoader loader;
    /** Empty for a resource. */
    final String type;
    final String resource;
    final int line;
    /** Classes that TestNG is given too, for their set-up but not their tests. */
    final List<String> companions;

    private final Exchange exchange;
    /** Empty for all. */
    private final Set<String> methods;
    /** The keys of the tests that an earlier JVM started. */
    private final Set<String> done;
    /** Null unless the tests are run for a proof. */
    private final Witness witness;
    private long startedAt = System.nanoTime();

    TestSession(In request, Exchange exchange, SpaceLoader loader) {
        this.exchange = exchange;
        this.loader = loader;
        type = request.text();
        resource = request.text();
        line = request.u32();
        companions = request.texts();
        methods = new HashSet<>(request.texts());
        done = new HashSet<>(request.texts());
        Probes.clear();
        witness = request.flag() ? new Witness() : null;
        Probes.witness = witness;
    }

    boolean wantsOneMethod() {
        return methods.size() == 1;
    }

    boolean wants(String owner, String method) {
        return wants(owner, method, keyOf(owner, method));
    }

    boolean wants(String owner, String method, String key) {
        if (companions.contains(owner)) return false;
        return !done.contains(key) && (methods.isEmpty() || owner.equals(type) && methods.contains(method));
    }

    static String keyOf(String owner, String method) {
        return owner + '#' + method;
    }

    void started(String owner, String method, String name) {
        started(owner, method, name, keyOf(owner, method));
    }

    synchronized void started(String owner, String method, String name, String key) {
        exchange.send(new Out().flag(false).text(owner).text(method).text(name).text(key));
        startedAt = System.nanoTime();
    }

    synchronized void finished(String owner, String method, String name, Status status, Throwable thrown) {
        long microseconds = (System.nanoTime() - startedAt) / 1000;
        Guards.Exit exit = Guards.exit;
        Status outcome = exchange.expired() ? Status.TIMED_OUT : exit != null ? Status.CRASHED : status;
        Out out = new Out().flag(true).text(owner).text(method).text(name).u8(outcome.ordinal());
        // The probes come first, since describing an exception can run the project's code.
        Probes.drainTo(out);
        if (witness != null) witness.drainTo(out, loader);
        out.thrown(thrown).text(outcome == Status.CRASHED ? exit.getMessage() : "");
        if (thrown instanceof OutOfMemoryError) exchange.retire();
        exchange.send(out.u64(microseconds).text(exchange.takeOutput()));
        startedAt = System.nanoTime();
    }

    void failedOutsideTests(Throwable thrown) {
        String owner = type.isEmpty() ? resource : type;
        finished(owner, "", owner, Status.FAILED, thrown);
    }

    Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, loader);
    }

    boolean has(String name) {
        try {
            return load(name) != null;
        } catch (ClassNotFoundException missing) {
            return false;
        }
    }

    /** Calls the public method that the arguments fit. {@code target} is a {@code Class} for a static one. */
    static Object call(Object target, String name, Object... arguments) throws ReflectiveOperationException {
        Class<?> owner = target instanceof Class ? (Class<?>) target : target.getClass();
        for (Method method : owner.getMethods()) {
            if (!method.getName().equals(name) || !fits(method.getParameterTypes(), arguments)) continue;
            method.setAccessible(true);
            return method.invoke(target, arguments);
        }
        throw new Refusal(owner.getName(), "this version of the test framework has no method " + name,
                "Use JUnit 3.8 or later, or TestNG 6 or later");
    }

    Object implement(Listener listener, String... interfaces) throws ClassNotFoundException {
        Class<?>[] types = new Class<?>[interfaces.length];
        for (int at = 0; at < types.length; at++) types[at] = load(interfaces[at]);
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(listener);
            }
            Object answer = listener.hear(method.getName(), arguments);
            return answer == null && method.getReturnType() == boolean.class ? Boolean.TRUE : answer;
        };
        return Proxy.newProxyInstance(types[0].getClassLoader(), types, handler);
    }

    private static boolean fits(Class<?>[] parameters, Object[] arguments) {
        if (parameters.length != arguments.length) return false;
        for (int at = 0; at < parameters.length; at++) {
            boolean boxed = arguments[at] instanceof Integer || arguments[at] instanceof Boolean;
            if (parameters[at].isPrimitive() ? !boxed : !parameters[at].isInstance(arguments[at])) return false;
        }
        return true;
    }
}
