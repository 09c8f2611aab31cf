package org.junit.runner.notification;

import org.junit.runner.Description;

/** The part of JUnit 4's class that the worker is compiled against. */
public abstract class Failure {
    public abstract Description getDescription();

    public abstract Throwable getException();
}
