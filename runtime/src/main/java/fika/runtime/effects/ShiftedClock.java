package fika.runtime.effects;

import java.util.concurrent.atomic.AtomicLong;

/** Stands for the JVM's native clocks. The agent puts it where the JDK can see it. */
public final class ShiftedClock {
    private static final long NANOS_PER_MILLI = 1_000_000;
    /** Added with each reading, so that a duration which is mostly 0 shows itself as one. */
    private static final long TICK = Long.getLong("fika.clock.tick", 0);

    private static final AtomicLong SHIFT = new AtomicLong(Long.getLong("fika.clock.shift", 0));

    private ShiftedClock() {}

    public static long currentTimeMillis() {
        return System.currentTimeMillis() + SHIFT.addAndGet(TICK);
    }

    public static long nanoTime() {
        return System.nanoTime() + SHIFT.addAndGet(TICK) * NANOS_PER_MILLI;
    }

    /** What {@code java.time.Clock} asks the JVM, from Java 9 on. */
    public static long getNanoTimeAdjustment(long epochSecond) {
        return (currentTimeMillis() - 1000 * epochSecond) * NANOS_PER_MILLI;
    }
}
