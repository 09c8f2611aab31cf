package fika.runtime.probes;

/** What guarded code calls, so that a loop or an exit costs no JVM. */
public final class Guards {
    /** Thrown in loops and at the start of methods, once the step is past its deadline. */
    public static final class Stop extends Error {
        private static final long serialVersionUID = 1;

        public Stop() {
            super("the deadline has passed");
        }
    }

    /** Thrown in place of ending the JVM. */
    public static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit(int status) {
            super("it called System.exit(" + status + ")");
        }
    }

    public static volatile boolean stopping;
    /** The last of this step, or null. */
    public static volatile Exit exit;

    private Guards() {}

    public static void check() {
        if (stopping) throw new Stop();
    }

    public static void exit(int status) {
        Exit thrown = new Exit(status);
        exit = thrown;
        throw thrown;
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }
}
