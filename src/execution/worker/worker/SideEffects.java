package fika.worker;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Notes and refuses what a test must not do on a user's machine, where nothing confines it. */
final class SideEffects {
    /** A folder that is empty here is not at the user's, so each gets a file that emptying it would delete. */
    private static final String CANARY = ".fika-canary";
    private static final Path TEMPORARY = Paths.get(System.getProperty("java.io.tmpdir")).toAbsolutePath().normalize();
    private static final Path WORKING = Paths.get("").toAbsolutePath();
    private static final Point[] POINTS = Point.values();

    private static final InputStream STANDARD_INPUT = new InputStream() {
        @Override
        public int read() {
            throw refusal("reads the standard input");
        }
    };

    private static Tripwire listener;
    private static volatile String first = "";

    private SideEffects() {}

    /** Only the agent calls this. Without it, nothing is watched. */
    static void install() throws IOException {
        new File(TEMPORARY.toFile(), CANARY).createNewFile();
        String[] working = WORKING.toFile().list();
        if (working != null && working.length == 0 && WORKING.toFile().canWrite()) new File(CANARY).createNewFile();
        listener = new Tripwire() {
            @Override
            protected void tripped(int point, Object path, Object otherPath, int flags) {
                Point.Effect effect = POINTS[point].effect;
                if (effect.objection != null) {
                    if (first.isEmpty()) first = Variation.objection(effect, flags);
                } else if (POINTS[point].writes(flags)) {
                    check(effect, path, otherPath);
                }
            }
        };
    }

    static void begin() {
        first = "";
        if (listener == null) return;
        Tripwire.arm(null);
        System.setIn(STANDARD_INPUT);
        Tripwire.arm(listener);
    }

    /** The first that was refused since {@link #begin}, or nothing. */
    static String end() {
        if (listener != null) Tripwire.arm(null);
        if (Variation.isOn() && Thread.interrupted() && first.isEmpty()) first = "leaves its thread interrupted";
        return first;
    }

    private static void check(Point.Effect effect, Object subject, Object otherPath) {
        switch (effect) {
            case WRITES_BY_HANDLE: throw refusal("changes a file through the handle of its folder");
            case USES_NETWORK: throw refusal("uses the network");
            case STARTS_PROCESS: throw refusal("starts a process");
            case LOOKS_UP:
                if (!"localhost".equals(subject)) throw refusal("looks up the host " + subject);
                return;
            default:
                checkPath(effect, subject);
                checkPath(effect, otherPath);
        }
    }

    private static void checkPath(Point.Effect effect, Object subject) {
        if (subject == null) return;
        String name = subject.toString();
        try {
            Path path = WORKING.resolve(name).normalize();
            boolean inside = path.startsWith(TEMPORARY) && !path.endsWith(CANARY);
            if (inside && (effect == Point.Effect.CREATES_IN || !path.equals(TEMPORARY))) return;
            if (effect == Point.Effect.WRITES && name.equals("/dev/null")) return;
            if (path.startsWith(TEMPORARY)) name = "the system's temporary folder";
        } catch (InvalidPathException noSuchFileCanExist) {
            return;
        }
        throw refusal((effect == Point.Effect.DELETES ? "deletes " : "writes ") + name);
    }

    private static SecurityException refusal(String effect) {
        if (first.isEmpty()) first = effect;
        return new SecurityException("a test that " + effect + " is refused");
    }
}
