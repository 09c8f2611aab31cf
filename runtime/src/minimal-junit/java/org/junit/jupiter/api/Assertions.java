package org.junit.jupiter.api;

import java.util.Arrays;
import java.util.Objects;
import org.junit.jupiter.api.function.Executable;

/**
 * Stands in for JUnit's on a machine that has none, with the assertions that generated tests use. It accepts no call
 * that JUnit's would reject.
 */
public final class Assertions {
    private Assertions() {}

    public static <V> V fail(String message) {
        throw new AssertionError(message);
    }

    public static void assertTrue(boolean condition) {
        same(true, condition);
    }

    public static void assertFalse(boolean condition) {
        same(false, condition);
    }

    public static void assertNull(Object actual) {
        same(null, actual);
    }

    public static void assertNotNull(Object actual) {
        if (actual == null) fail("expected: not <null>");
    }

    public static void assertSame(Object expected, Object actual) {
        if (expected != actual) differ(expected, actual);
    }

    public static void assertEquals(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) differ(expected, actual);
    }

    public static void assertEquals(long expected, long actual) {
        same(expected, actual);
    }

    public static void assertEquals(float expected, float actual) {
        same(expected, actual);
    }

    public static void assertEquals(double expected, double actual) {
        same(expected, actual);
    }

    public static void assertEquals(double expected, double actual, double delta) {
        if (!(Math.abs(expected - actual) <= delta)) same(expected, actual);
    }

    public static void assertArrayEquals(boolean[] expected, boolean[] actual) {
        same(expected, actual);
    }

    public static void assertArrayEquals(byte[] expected, byte[] actual) {
        same(expected, actual);
    }

    public static void assertArrayEquals(char[] expected, char[] actual) {
        same(expected, actual);
    }

    public static void assertArrayEquals(short[] expected, short[] actual) {
        same(expected, actual);
    }

    public static void assertArrayEquals(int[] expected, int[] actual) {
        same(expected, actual);
    }

    public static void assertArrayEquals(long[] expected, long[] actual) {
        same(expected, actual);
    }

    public static void assertArrayEquals(float[] expected, float[] actual) {
        same(expected, actual);
    }

    public static void assertArrayEquals(double[] expected, double[] actual) {
        same(expected, actual);
    }

    public static void assertArrayEquals(Object[] expected, Object[] actual) {
        same(expected, actual);
    }

    public static <T extends Throwable> T assertThrows(Class<T> expected, Executable executable) {
        try {
            executable.execute();
        } catch (Throwable thrown) {
            if (expected.isInstance(thrown)) return expected.cast(thrown);
            throw new AssertionError("expected: <" + expected.getName() + "> but was: <" + thrown + ">", thrown);
        }
        return fail("expected " + expected.getName() + " to be thrown, but nothing was thrown");
    }

    public static <T extends Throwable> T assertThrowsExactly(Class<T> expected, Executable executable) {
        T thrown = assertThrows(expected, executable);
        same(expected, thrown.getClass());
        return thrown;
    }

    private static void same(Object expected, Object actual) {
        if (!Objects.deepEquals(expected, actual)) differ(expected, actual);
    }

    private static void differ(Object expected, Object actual) {
        fail("expected: <" + show(expected) + "> but was: <" + show(actual) + ">");
    }

    private static String show(Object value) {
        String inBrackets = Arrays.deepToString(new Object[] {value});
        return inBrackets.substring(1, inBrackets.length() - 1);
    }
}
