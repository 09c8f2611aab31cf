package fika.runtime.testing;

import fika.runtime.loading.EnvironmentLoader;
import fika.runtime.probes.Probes;
import fika.runtime.protocol.WireReader;
import fika.runtime.worker.Environment;
import fika.runtime.worker.Exchange;
import fika.runtime.worker.Handler;
import java.lang.reflect.InvocationTargetException;
import java.util.Set;

/** Runs the chosen tests of one class or resource, with the frameworks that they were written for. */
public final class RunTests implements Handler {
    @Override
    public void handle(WireReader request, Exchange exchange) throws ReflectiveOperationException {
        EnvironmentLoader loader = exchange.environment().loader(Environment.Fresh.read(request), request.classes());
        TestSession session = new TestSession(request, exchange, loader);
        try {
            if (session.type.isEmpty()) new PlatformRunner(session).runResource();
            else if (session.has(session.type)) runClass(session, session.load(session.type));
            if (Tags.areSet()) session.skipUnreported();
        } catch (InvocationTargetException inTheFramework) {
            session.failedOutsideTests(inTheFramework.getCause());
        } catch (LinkageError unloadable) {
            session.failedOutsideTests(unloadable);
        } finally {
            Probes.siteCalls = null;
        }
    }

    private static TestRunner[] runnersFor(TestSession session) {
        return new TestRunner[] {
            new TestNgRunner(session), new JUnit4Runner(session), new JUnit3Runner(session), new PlatformRunner(session)
        };
    }

    private static void runClass(TestSession session, Class<?> type) throws ReflectiveOperationException {
        if (session.wantsOneMethod() && DirectCalls.needsNoFramework(session, type)) {
            DirectCalls.run(session, type);
            return;
        }
        Set<String> marks = TestMarks.of(type);
        boolean recognised = false;
        for (TestRunner runner : runnersFor(session)) {
            if (!runner.recognises(marks)) continue;
            recognised = true;
            runner.run(type);
        }
        // An engine need not mark its classes, so the Platform is asked about those that no framework knows.
        if (!recognised) new PlatformRunner(session).run(type);
    }
}
