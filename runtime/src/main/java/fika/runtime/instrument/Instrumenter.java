package fika.runtime.instrument;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.MethodTooLargeException;

/**
 * Puts probes and guards into a class. The caller chooses the places, and names the classes that the added code calls,
 * so the same instrumenter can serve any recorder.
 */
public final class Instrumenter {
    /** What a method gives up when it would pass the JVM's limit of 64 KiB. Mirrors {@code worker::Loss}. */
    public enum Loss {
        ALL_BUT_SITES,
        ALL
    }

    /** The new class file, and the methods that had no room, by name and descriptor. */
    public static final class Result {
        public final Map<String, Loss> losses = new LinkedHashMap<>();
        public byte[] bytes;
    }

    /** The internal name of a class with the static methods of {@code Probes}, as far as the probes need them. */
    final String recorder;
    /** The internal name of a class with the static methods of {@code Guards}, or null for no guards. */
    final String guards;

    public Instrumenter(String recorder, String guards) {
        this.recorder = recorder;
        this.guards = guards;
    }

    /**
     * {@code probes} is keyed by name and descriptor, like {@code run(I)V}. Probes at one instruction run in the order
     * of their list. Throws a {@code RuntimeException} if the class cannot be read, or would have too many constants.
     */
    public Result instrument(byte[] bytes, Map<String, List<Probe>> probes) {
        Result result = new Result();
        while (result.bytes == null) {
            try {
                result.bytes = new ProbeInserter(bytes, this, probes, result.losses).rewrite();
            } catch (MethodTooLargeException tooLarge) {
                String method = tooLarge.getMethodName() + tooLarge.getDescriptor();
                Loss earlier = result.losses.get(method);
                if (earlier == Loss.ALL) throw tooLarge;
                result.losses.put(method, earlier == null ? Loss.ALL_BUT_SITES : Loss.ALL);
            }
        }
        return result;
    }
}
