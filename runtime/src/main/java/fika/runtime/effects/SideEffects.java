package fika.runtime.effects;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Notes and refuses what a test must not do on a user's machine, where nothing confines it. */
public final class SideEffects {
    /** A folder that is empty here is not at the user's, so each gets a file that emptying it would delete. */
    private static final String CANARY = ".fika-canary";

    private static final Path TEMPORARY =
            Paths.get(System.getProperty("java.io.tmpdir")).toAbsolutePath().normalize();
    private static final Path WORKING = Paths.get("").toAbsolutePath();
    private static final HookedMethod[] HOOKED = HookedMethod.values();

    private static final InputStream STANDARD_INPUT = new InputStream() {
        @Override
        public int read() {
            throw refusal("reads the standard input");
        }
    };

    private static JdkHook listener;
    private static boolean isListing;
    private static volatile String first = "";

    private SideEffects() {}

    /** Only the agent calls this. Without it, nothing is watched. */
    static void install() throws IOException {
        new File(TEMPORARY.toFile(), CANARY).createNewFile();
        String[] working = WORKING.toFile().list();
        if (working != null && working.length == 0 && WORKING.toFile().canWrite()) new File(CANARY).createNewFile();
        listener = new JdkHook() {
            @Override
            protected void entered(int method, Object path, Object otherPath, int flags) {
                HookedMethod.Effect effect = HOOKED[method].effect;
                if (effect == HookedMethod.Effect.LISTS && !isClosedFolder(path)) return;
                if (effect.objection != null) {
                    if (first.isEmpty()) first = Variation.objection(effect, flags);
                } else if (HOOKED[method].writes(flags)) {
                    check(effect, path, otherPath);
                }
            }
        };
    }

    public static void begin() {
        first = "";
        if (listener == null) return;
        JdkHook.listen(null);
        System.setIn(STANDARD_INPUT);
        JdkHook.listen(listener);
    }

    /** The first that was refused since {@link #begin}, or nothing. */
    public static String end() {
        if (listener != null) JdkHook.listen(null);
        if (Variation.isOn() && Thread.interrupted() && first.isEmpty()) first = "leaves its thread interrupted";
        return first;
    }

    /** Landlock shows a folder such as {@code /}, and refuses to list it. No test may come to expect that. */
    private static synchronized boolean isClosedFolder(Object path) {
        if (!Variation.isOn() || isListing) return false;
        isListing = true;
        try {
            File folder = new File(path.toString());
            return folder.isDirectory() && folder.list() == null;
        } finally {
            isListing = false;
        }
    }

    private static void check(HookedMethod.Effect effect, Object subject, Object otherPath) {
        switch (effect) {
            case WRITES_BY_HANDLE:
                throw refusal("changes a file through the handle of its folder");
            case USES_NETWORK:
                throw refusal("uses the network");
            case STARTS_PROCESS:
                throw refusal("starts a process");
            case LOOKS_UP:
                // A JVM with other surroundings has such an address for the name of its host.
                if (!String.valueOf(subject).matches("localhost|127[.\\d]+"))
                    throw refusal("looks up the host " + subject);
                return;
            default:
                checkPath(effect, subject);
                checkPath(effect, otherPath);
        }
    }

    private static void checkPath(HookedMethod.Effect effect, Object subject) {
        if (subject == null) return;
        String name = subject.toString();
        try {
            Path path = WORKING.resolve(name).normalize();
            boolean inside = path.startsWith(TEMPORARY) && !path.endsWith(CANARY);
            if (inside && (effect == HookedMethod.Effect.CREATES_IN || !path.equals(TEMPORARY))) return;
            if (effect == HookedMethod.Effect.WRITES && name.equals("/dev/null")) return;
            if (path.startsWith(TEMPORARY)) name = "the system's temporary folder";
        } catch (InvalidPathException noSuchFileCanExist) {
            return;
        }
        throw refusal((effect == HookedMethod.Effect.DELETES ? "deletes " : "writes ") + name);
    }

    private static SecurityException refusal(String effect) {
        if (first.isEmpty()) first = effect;
        return new SecurityException("a test that " + effect + " is refused");
    }
}
