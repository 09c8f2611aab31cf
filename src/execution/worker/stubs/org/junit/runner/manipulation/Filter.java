package org.junit.runner.manipulation;

import org.junit.runner.Description;

/** The part of JUnit 4's class that the worker is compiled against. */
public abstract class Filter {
    public abstract boolean shouldRun(Description description);

    public abstract String describe();
}
