package fika.runtime.testing;

import fika.runtime.loading.EnvironmentLoader;
import fika.runtime.probes.Guards;
import fika.runtime.probes.Probes;
import fika.runtime.probes.SiteCallRecorder;
import fika.runtime.protocol.WireReader;
import fika.runtime.protocol.WireWriter;
import fika.runtime.worker.Exchange;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** One request to run tests: which are wanted, and where their results go. */
final class TestSession {
    /** Mirrors {@code worker::TestStatus}. Only the C++ side can tell the last. */
    enum Status {
        PASSED,
        FAILED,
        SKIPPED,
        TIMED_OUT,
        CRASHED,
        MISSING
    }

    final EnvironmentLoader loader;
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
    private final SiteCallRecorder siteCalls;

    /** The methods that have a result. That of a whole class has no name. */
    private final Set<String> reported = new HashSet<>();

    private long startedAt = System.nanoTime();

    TestSession(WireReader request, Exchange exchange, EnvironmentLoader loader) {
        this.exchange = exchange;
        this.loader = loader;
        type = request.text();
        resource = request.text();
        line = request.u32();
        companions = request.texts();
        methods = new HashSet<>(request.texts());
        done = new HashSet<>(request.texts());
        Probes.clear();
        siteCalls = request.flag() ? new SiteCallRecorder() : null;
        Probes.siteCalls = siteCalls;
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
        exchange.send(
                new WireWriter().flag(false).text(owner).text(method).text(name).text(key));
        startedAt = System.nanoTime();
    }

    synchronized void finished(String owner, String method, String name, Status status, Throwable thrown) {
        long microseconds = (System.nanoTime() - startedAt) / 1000;
        reported.add(method);
        Guards.Exit exit = Guards.exit;
        Status outcome = exchange.expired() ? Status.TIMED_OUT : exit != null ? Status.CRASHED : status;
        WireWriter out =
                new WireWriter().flag(true).text(owner).text(method).text(name).u8(outcome.ordinal());
        // The probes come first, since describing an exception can run the project's code.
        Probes.drainTo(out);
        if (siteCalls != null) siteCalls.drainTo(out, loader);
        out.thrown(thrown).text(outcome == Status.CRASHED ? exit.getMessage() : "");
        if (thrown instanceof OutOfMemoryError) exchange.retire();
        exchange.send(out.u64(microseconds).text(exchange.takeOutput()));
        startedAt = System.nanoTime();
    }

    /** Frameworks say nothing of the tests that tags leave out, which would then count as missing. */
    synchronized void skipUnreported() {
        String owner = type.isEmpty() ? resource : type;
        if (methods.isEmpty() && reported.isEmpty() && done.isEmpty()) finished(owner, "", owner, Status.SKIPPED, null);
        for (String method : new TreeSet<>(methods)) {
            boolean isOpen = !reported.contains(method) && !reported.contains("") && wants(type, method);
            if (isOpen) finished(type, method, method, Status.SKIPPED, null);
        }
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
}
