package fika.trace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What instrumented code reports to. It lives on the boot classpath, where every class loader sees it. */
public final class Recorder {
    public static final Set<String> PROJECT_CLASSES = ConcurrentHashMap.newKeySet();
    public static final Set<String> DEPENDENCY_CLASSES = ConcurrentHashMap.newKeySet();
    public static final Set<String> UNTRACED_CLASSES = ConcurrentHashMap.newKeySet();

    private static final byte INSTRUCTION_RAN = 1;
    private static final byte BENEATH_PROJECT = 2;
    private static final byte DIRECTLY_BENEATH_PROJECT = 3;

    private static final List<String> NAMES = new ArrayList<>();
    private static final byte[] STATES = new byte[1 << 24];

    private Recorder() {}

    public static synchronized int register(String name) {
        NAMES.add(name);
        return NAMES.size() - 1;
    }

    public static void beforeInstruction(int id) {
        STATES[id] = INSTRUCTION_RAN;
    }

    public static void enterDependencyMethod(int id) {
        if (STATES[id] != DIRECTLY_BENEATH_PROJECT) {
            raise(id, StackWalker.getInstance().walk(frames -> classify(frames.skip(1).iterator())));
        }
    }

    private static synchronized void raise(int id, byte state) {
        STATES[id] = (byte) Math.max(STATES[id], state);
    }

    /** "Directly" means that only dependency and JDK frames lie between the method and the project. */
    private static byte classify(Iterator<StackWalker.StackFrame> frames) {
        byte found = DIRECTLY_BENEATH_PROJECT;
        while (frames.hasNext()) {
            StackWalker.StackFrame frame = frames.next();
            if (PROJECT_CLASSES.contains(frame.getClassName())) {
                return found;
            }
            if (!DEPENDENCY_CLASSES.contains(frame.getClassName())
                    && frame.toStackTraceElement().getModuleName() == null) {
                found = BENEATH_PROJECT;
            }
        }
        return 0;
    }

    public static synchronized void write(Path folder) throws IOException {
        Files.write(folder.resolve("trace.txt"), namesIn(INSTRUCTION_RAN, INSTRUCTION_RAN));
        Files.write(folder.resolve("untraced-classes.txt"), UNTRACED_CLASSES.stream().sorted().toList());
        if (!DEPENDENCY_CLASSES.isEmpty()) {
            Files.write(folder.resolve("dependency-methods.txt"), namesIn(BENEATH_PROJECT, DIRECTLY_BENEATH_PROJECT));
            Files.write(
                    folder.resolve("dependency-methods-direct.txt"),
                    namesIn(DIRECTLY_BENEATH_PROJECT, DIRECTLY_BENEATH_PROJECT));
        }
    }

    private static List<String> namesIn(byte lowestState, byte highestState) {
        List<String> names = new ArrayList<>();
        for (int id = 0; id < NAMES.size(); id++) {
            if (STATES[id] >= lowestState && STATES[id] <= highestState) {
                names.add(NAMES.get(id));
            }
        }
        return names.stream().distinct().sorted().toList();
    }
}
