package fika.worker;

/** What the JDK's patched methods call. The agent puts this one class where the JDK can see it. */
public abstract class Tripwire {
    private static volatile Tripwire armed;

    protected Tripwire() {}

    /** Null disarms it. */
    public static void arm(Tripwire listener) {
        armed = listener;
    }

    /** {@code point} names the method. The others are some of its arguments. */
    public static void trip(int point, Object first, Object second, int flags) {
        Tripwire listener = armed;
        if (listener != null) listener.tripped(point, first, second, flags);
    }

    protected abstract void tripped(int point, Object first, Object second, int flags);
}
