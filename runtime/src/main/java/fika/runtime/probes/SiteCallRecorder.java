package fika.runtime.probes;

import fika.runtime.loading.EnvironmentLoader;
import fika.runtime.loading.Origin;
import fika.runtime.protocol.WireWriter;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Records the receiver and the stack of the calls at sites during a test, for the C++ side to judge. */
public final class SiteCallRecorder {
    /** Taking a stack is slow, so the later calls of a busy site are only sampled. */
    private static final int CALLS_IN_FULL = 1000;

    private static final int SAMPLE_EVERY = 1024;

    private final Map<Integer, int[]> calls = new HashMap<>();
    private final Set<List<Object>> distinct = new HashSet<>();
    private final Set<String> reported = new HashSet<>();
    private WireWriter records = new WireWriter();

    synchronized void saw(int site, SiteCheck.Landing landing, Object receiver, EnvironmentLoader loader) {
        if (!calls.containsKey(site)) calls.put(site, new int[1]);
        int call = ++calls.get(site)[0];
        if (call > CALLS_IN_FULL && call % SAMPLE_EVERY != 0) return;

        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (WireWriter.isOwn(frame)) continue;
            if (loader.originOf(frame.getClassName()) == Origin.TEST) break;
            frames.add(frame);
        }
        String type = receiver == null ? "" : stableName(receiver.getClass());
        // Built apart, so that an overflow of the stack leaves no half of a record.
        WireWriter entry =
                new WireWriter().u32(site).u8(landing.ordinal()).text(type).frames(frames);
        List<Object> key = Arrays.<Object>asList(site, landing, type, frames);
        if (distinct.add(key)) records.flag(true).append(entry);
    }

    /** A {@code worker::SiteCallLog}. In each of its lists an item follows a true flag, and a false one ends them. */
    public synchronized void drainTo(WireWriter out, EnvironmentLoader loader) {
        out.append(records).flag(false);
        if (!distinct.isEmpty()) {
            loader.insiders().forEach((name, bytes) -> {
                if (reported.add(name))
                    out.flag(true).text(name.replace('.', '/')).bytes(bytes);
            });
        }
        out.flag(false);
        records = new WireWriter();
        calls.clear();
        distinct.clear();
    }

    /** Without the numbers and addresses that differ from run to run. */
    private static String stableName(Class<?> type) {
        String name = type.getName();
        if (Proxy.isProxyClass(type)) return "java.lang.reflect.Proxy";
        for (String mark : new String[] {"$$Lambda", "$MockitoMock", "$$EnhancerBy", "$$$EasyMock", "$ByteBuddy"}) {
            if (name.contains(mark)) return name.substring(0, name.indexOf(mark) + mark.length());
        }
        return name;
    }
}
