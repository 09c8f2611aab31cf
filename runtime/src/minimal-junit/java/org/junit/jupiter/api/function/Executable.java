package org.junit.jupiter.api.function;

/** Stands in for JUnit's on a machine that has none. */
@FunctionalInterface
public interface Executable {
    void execute() throws Throwable;
}
