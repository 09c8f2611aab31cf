package org.junit.runner.notification;

import org.junit.runner.Description;

/** The part of JUnit 4's class that the worker is compiled against. */
public abstract class RunListener {
    public abstract void testStarted(Description description);

    public abstract void testFinished(Description description);

    public abstract void testIgnored(Description description);

    public abstract void testFailure(Failure failure);

    public abstract void testAssumptionFailure(Failure failure);
}
