package fika.runtime.testing.junit4;

import java.util.function.BiConsumer;
import org.junit.runner.Description;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Passes JUnit 4's events on in the JDK's types: the event and the test, and what was thrown. */
public final class Listener extends RunListener {
    private final BiConsumer<String[], Throwable> worker;

    public Listener(BiConsumer<String[], Throwable> worker) {
        this.worker = worker;
    }

    @Override
    public void testStarted(Description description) {
        pass("started", description, null);
    }

    @Override
    public void testFinished(Description description) {
        pass("finished", description, null);
    }

    @Override
    public void testIgnored(Description description) {
        pass("skipped", description, null);
    }

    @Override
    public void testFailure(Failure failure) {
        pass("failed", failure.getDescription(), failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        pass("skipped", failure.getDescription(), failure.getException());
    }

    private void pass(String event, Description description, Throwable thrown) {
        worker.accept(new String[] {event, description.getDisplayName()}, thrown);
    }
}
