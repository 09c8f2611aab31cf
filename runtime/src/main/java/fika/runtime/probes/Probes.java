package fika.runtime.probes;

import fika.runtime.loading.EnvironmentLoader;
import fika.runtime.protocol.WireReader;
import fika.runtime.protocol.WireWriter;
import java.util.Arrays;

/**
 * What instrumented code calls. Each probe keeps its least distance since the last drain, so one that has been hit
 * costs a load and a comparison. A branch has two probes: the jump, then the way on.
 */
public final class Probes {
    /** The conditions, in the order of the JVM's opcodes. Flipping the lowest bit gives the opposite. */
    private static final int EQ = 0, NE = 1, LT = 2, GT = 4;

    private static final float UNSEEN = Float.POSITIVE_INFINITY;
    private static final int LONGEST_OPERAND = 1024;
    private static final TextDistance.Relation[] RELATIONS = TextDistance.Relation.values();

    /** The loader of the code that is running now. */
    public static volatile EnvironmentLoader loader;
    /** Told of every call at a site, while a proof runs. */
    public static volatile SiteCallRecorder siteCalls;

    private static SiteCheck[] sites;
    /** By a switch's first probe, which is its default: pairs of a key and its probe. */
    private static int[][] switches;

    private static float[] distances;
    /** Two for each probe: those of its nearest miss. */
    private static Object[] operands;

    private static int[] seen;
    private static int seenCount;

    private Probes() {}

    public static void prepare(WireReader in) {
        int count = in.count();
        distances = new float[count];
        Arrays.fill(distances, UNSEEN);
        operands = new Object[2 * count];
        seen = new int[count];
        sites = new SiteCheck[in.count()];
        for (int at = 0; at < sites.length; at++) sites[at] = new SiteCheck(in);
        switches = new int[count][];
        for (int left = in.count(); left > 0; left--) {
            int[] table = new int[in.count() - 1];
            switches[in.u32()] = table;
            for (int at = 0; at < table.length; at++) table[at] = in.u32();
        }
    }

    /** Writes a {@code worker::Trace} of all since the last drain, and forgets it. */
    public static synchronized void drainTo(WireWriter out) {
        Arrays.sort(seen, 0, seenCount);
        int compared = 0;
        out.count(seenCount);
        for (int at = 0; at < seenCount; at++) {
            out.u32(seen[at]).u32(Float.floatToRawIntBits(distances[seen[at]]));
            if (operands[2 * seen[at]] != null) compared++;
        }
        out.count(compared);
        for (int at = 0; at < seenCount; at++) {
            int probe = seen[at];
            if (operands[2 * probe] == null) continue;
            writeOperand(out.u32(probe), operands[2 * probe]);
            writeOperand(out, operands[2 * probe + 1]);
        }
        clear();
    }

    public static synchronized void clear() {
        while (seenCount > 0) {
            int probe = seen[--seenCount];
            distances[probe] = UNSEEN;
            operands[2 * probe] = null;
            operands[2 * probe + 1] = null;
        }
    }

    public static void hit(int probe) {
        if (distances[probe] != 0) note(probe, 0, null, null);
    }

    /** {@code caller} is null in a class file too old to name its own class. */
    public static void site(Object receiver, Class<?> caller, int probe) {
        SiteCallRecorder proof = siteCalls;
        if (distances[probe] == 0 && proof == null) return;
        EnvironmentLoader current = loader;
        // A thread that an earlier candidate left behind says nothing about this one.
        if (caller != null && caller.getClassLoader() != current) return;
        SiteCheck.Landing landing;
        try {
            landing = sites[probe].land(receiver, current);
        } catch (LinkageError asTheCallWould) {
            note(probe, SiteCheck.Landing.NOT_LINKED.ordinal(), null, null);
            if (proof != null) proof.saw(probe, SiteCheck.Landing.NOT_LINKED, receiver, current);
            throw asTheCallWould;
        }
        note(probe, landing.ordinal(), null, null);
        if (proof != null) proof.saw(probe, landing, receiver, current);
    }

    public static void ints(int left, int right, int condition, int probe) {
        longs(left, right, condition, probe);
    }

    /** In place of {@code lcmp}. */
    public static int longs(long left, long right, int condition, int probe) {
        int order = Long.compare(left, right);
        int missed = take(order, condition, probe);
        if (distances[missed] == 0) return order;
        long difference = left - right;
        boolean overflowed = (difference < 0) != (order < 0);
        float gap = Math.abs(overflowed ? (float) left - right : difference);
        float distance = distance(gap, missed == probe ? condition : condition ^ 1);
        if (distance < distances[missed]) note(missed, distance, left, right);
        return order;
    }

    /** In place of {@code fcmpl} and {@code fcmpg}, which differ in {@code unordered}. */
    public static int floats(float left, float right, int unordered, int condition, int probe) {
        return doubles(left, right, unordered, condition, probe);
    }

    public static int doubles(double left, double right, int unordered, int condition, int probe) {
        int order = left < right ? -1 : left > right ? 1 : left == right ? 0 : unordered;
        int missed = take(order, condition, probe);
        float distance = distance((float) Math.abs(left - right), missed == probe ? condition : condition ^ 1);
        if (distance < distances[missed]) note(missed, distance, left, right);
        return order;
    }

    public static void references(Object left, Object right, int condition, int probe) {
        int missed = take(left == right ? 0 : 1, condition, probe);
        if (distances[missed] > 1) note(missed, 1, null, null);
    }

    /** A branch on {@code result}, which a method such as {@code equals} returned for these two. */
    public static void texts(int result, Object left, Object right, int relation, int condition, int probe) {
        int missed = take(result, condition, probe);
        if (distances[missed] == 0) return;
        if (result == 0 && left instanceof String && right instanceof String) {
            String text = shortened((String) left);
            String other = shortened((String) right);
            note(missed, TextDistance.between(text, other, RELATIONS[relation]), text, other);
        } else {
            note(missed, result == 0 ? LONGEST_OPERAND : 1, null, null);
        }
    }

    public static void cases(int value, int defaultProbe) {
        int[] table = switches[defaultProbe];
        int taken = defaultProbe;
        for (int at = 0; at < table.length; at += 2) {
            float distance = Math.abs((long) value - table[at]);
            int probe = table[at + 1];
            if (distance == 0) taken = probe;
            else if (distance < distances[probe]) note(probe, distance, (long) value, (long) table[at]);
        }
        hit(taken);
        if (distances[defaultProbe] > 1) note(defaultProbe, 1, null, null);
    }

    /** Notes the way that a branch takes, and returns the probe of the other. */
    private static int take(int order, int condition, int probe) {
        int pair = condition & ~1;
        boolean jumps = (pair == EQ ? order == 0 : pair == LT ? order < 0 : order > 0) == (pair == condition);
        hit(jumps ? probe : probe + 1);
        return jumps ? probe + 1 : probe;
    }

    /** How far two numbers that are {@code gap} apart are from meeting a condition. Never 0, and always finite. */
    private static float distance(float gap, int condition) {
        float distance = condition == NE ? 1 : condition == LT || condition == GT ? gap + 1 : gap;
        return distance < Float.MAX_VALUE ? Math.max(distance, Float.MIN_NORMAL) : Float.MAX_VALUE;
    }

    private static String shortened(String text) {
        return text.length() > LONGEST_OPERAND ? text.substring(0, LONGEST_OPERAND) : text;
    }

    private static synchronized void note(int probe, float distance, Object left, Object right) {
        if (distance >= distances[probe]) return;
        if (distances[probe] == UNSEEN) seen[seenCount++] = probe;
        distances[probe] = distance;
        operands[2 * probe] = left;
        operands[2 * probe + 1] = right;
    }

    private static void writeOperand(WireWriter out, Object operand) {
        if (operand instanceof Long) out.u8(0).u64((Long) operand);
        else if (operand instanceof Double) out.u8(1).u64(Double.doubleToRawLongBits((Double) operand));
        else out.u8(2).text((String) operand);
    }
}
