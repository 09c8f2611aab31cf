package fika.runtime.instrument;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import fika.runtime.instrument.Instrumenter.Loss;
import fika.runtime.instrument.Probe.Kind;
import fika.runtime.loading.ClassPathPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The JVM's verifier checks each result. The offsets are those that javap prints. */
class InstrumenterTest implements Opcodes {
    private static final List<String> EVENTS = new ArrayList<>();

    /** Stands for both the recorder and the guards. */
    public static final class Recorder {
        public static void hit(int id) {
            EVENTS.add("hit " + id);
        }

        public static void site(Object receiver, Class<?> caller, int id) {
            EVENTS.add("site " + id + " on " + receiver);
        }

        public static int longs(long left, long right, int condition, int id) {
            EVENTS.add("branch " + id + " on " + left + " and " + right);
            return Long.compare(left, right);
        }

        public static void check() {
            EVENTS.add("check");
        }

        public static void exit(int status) {
            EVENTS.add("exit " + status);
        }
    }

    public static final class Sample {
        public static Object call(String text) {
            return text.regionMatches(1, "b", 0, 1);
        }

        public static Object reference() {
            return (ToIntFunction<String>) String::length;
        }

        public static Object allocate(Boolean first) {
            return new StringBuilder(first ? "a" : "b").toString();
        }

        public static Object halve(long n) {
            while (n > 1) n /= 2;
            return n;
        }

        public static void leave() {
            System.exit(3);
        }
    }

    @BeforeEach
    void forgetEvents() {
        EVENTS.clear();
    }

    @Test
    void aSiteShowsItsReceiverAndKeepsItsArguments() throws Exception {
        Class<?> type = probed("call(Ljava/lang/String;)Ljava/lang/Object;", new Probe(Kind.VIRTUAL_CALL, 6, 40_000));
        assertEquals(true, type.getMethod("call", String.class).invoke(null, "abc"));
        assertEquals(Arrays.asList("site 40000 on abc"), EVENTS);
    }

    @Test
    @SuppressWarnings("unchecked")
    void aMethodReferenceCountsOnlyOnceItIsInvoked() throws Exception {
        Class<?> type = probed("reference()Ljava/lang/Object;", new Probe(Kind.VIRTUAL_CALL, 0, 1));
        ToIntFunction<String> length =
                (ToIntFunction<String>) type.getMethod("reference").invoke(null);
        assertEquals(Collections.emptyList(), EVENTS);
        assertEquals(3, length.applyAsInt("abc"));
        assertEquals(Arrays.asList("site 1 on abc"), EVENTS);
    }

    @Test
    void aProbeMayPrecedeAnAllocationThatAFrameNames() throws Exception {
        Class<?> type = probed("allocate(Ljava/lang/Boolean;)Ljava/lang/Object;", new Probe(Kind.LINE, 0, 2));
        assertEquals("b", type.getMethod("allocate", Boolean.class).invoke(null, false));
        assertEquals(Arrays.asList("hit 2"), EVENTS);
    }

    @Test
    void aLoopAtTheStartDoesNotEnterTheMethodAgain() throws Exception {
        Class<?> type =
                probed("halve(J)Ljava/lang/Object;", new Probe(Kind.METHOD, 0, 1), new Probe(Kind.BRANCH, 3, 2));
        assertEquals(1L, type.getMethod("halve", long.class).invoke(null, 3));
        assertEquals(Arrays.asList("hit 1", "branch 2 on 3 and 1", "branch 2 on 1 and 1"), EVENTS);
    }

    @Test
    void guardsWatchLoopsAndReplaceExits() throws Exception {
        String recorder = Type.getInternalName(Recorder.class);
        Class<?> type = define(new Instrumenter(recorder, recorder).instrument(sample(), Collections.emptyMap()).bytes);
        type.getMethod("halve", long.class).invoke(null, 4);
        type.getMethod("leave").invoke(null);
        assertEquals(Arrays.asList("check", "check", "check", "check", "exit 3"), EVENTS);
    }

    @Test
    void aVersionThatAsmDoesNotKnowIsKept() throws IOException {
        byte[] future = sample();
        future[7] = (byte) 200;
        byte[] probed = instrument(future, "leave()V", new Probe(Kind.METHOD, 0, 1)).bytes;
        assertArrayEquals(Arrays.copyOf(future, 8), Arrays.copyOf(probed, 8));
        probed[7] = V1_8;
        assertEquals(5, define(probed).getDeclaredMethods().length);
    }

    @Test
    void aJumpMayGrowPastTwoBytesWithoutAnyClassBeingLoaded() throws Exception {
        Instrumenter.Result result = instrument(padded(Short.MAX_VALUE - 4), "run(Z)V", new Probe(Kind.LINE, 10, 1));
        define(result.bytes).getMethod("run", boolean.class).invoke(null, true);
        assertEquals(Collections.emptyMap(), result.losses);
        assertEquals(Arrays.asList("hit 1"), EVENTS);
    }

    @Test
    void aMethodWithoutRoomKeepsItsSitesIfItCan() {
        Probe[] probes = {new Probe(Kind.LINE, 10, 1), new Probe(Kind.CALL, 11, 2)};
        assertEquals(
                Loss.ALL_BUT_SITES,
                instrument(padded(65_524), "run(Z)V", probes).losses.get("run(Z)V"));
        assertEquals(
                Loss.ALL, instrument(padded(65_530), "run(Z)V", probes).losses.get("run(Z)V"));
    }

    @Test
    void aBrokenClassIsRefused() throws IOException {
        byte[] cut = Arrays.copyOf(sample(), 100);
        assertThrows(RuntimeException.class, () -> instrument(cut, "leave()V"));
    }

    /** A class whose method {@code run} has this many instructions that do nothing, and jumps over them if it can. */
    private static byte[] padded(int length) {
        ClassWriter out = new ClassWriter(0);
        out.visit(V1_8, ACC_PUBLIC, "Padded", null, "java/lang/Object", null);
        MethodVisitor code = out.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(Z)V", null, null);
        Label end = new Label();
        boolean jumps = length < Short.MAX_VALUE;
        code.visitVarInsn(ILOAD, 0);
        if (jumps) code.visitJumpInsn(IFEQ, end);
        for (int at = 0; at < length; at++) code.visitInsn(NOP);
        code.visitLabel(end);
        if (jumps) code.visitFrame(F_SAME, 0, null, 0, null);
        code.visitInsn(RETURN);
        code.visitMaxs(1, 1);
        return out.toByteArray();
    }

    private static byte[] sample() throws IOException {
        return ClassPathPart.readAll(Sample.class.getResourceAsStream("InstrumenterTest$Sample.class"));
    }

    private static Instrumenter.Result instrument(byte[] bytes, String method, Probe... probes) {
        Map<String, List<Probe>> plan = Collections.singletonMap(method, Arrays.asList(probes));
        return new Instrumenter(Type.getInternalName(Recorder.class), null).instrument(bytes, plan);
    }

    private static Class<?> probed(String method, Probe... probes) throws IOException {
        return define(instrument(sample(), method, probes).bytes);
    }

    private static Class<?> define(byte[] bytes) {
        return new ClassLoader(InstrumenterTest.class.getClassLoader()) {
            final Class<?> type = defineClass(null, bytes, 0, bytes.length);
        }.type;
    }
}
