package fika.runtime.testing;

import java.util.Set;

/** Runs the tests of one framework, and tells its {@link TestSession} of each. {@link RunTests} lists them all. */
interface TestRunner {
    /** Whether a class with these {@link TestMarks} has tests of this framework. Several may say so. */
    boolean recognises(Set<String> marks);

    void run(Class<?> type) throws ReflectiveOperationException;
}
