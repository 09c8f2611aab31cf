package fika.worker;

import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;

/** The part of {@code jvm::Variation} that no option of the JVM can give. */
final class Variation {
    private static final Integer NUMBER = Integer.getInteger("fika.variation");

    private Variation() {}

    static boolean isOn() {
        return NUMBER != null;
    }

    static void install(Instrumentation jvm) throws UnmodifiableClassException {
        if (!isOn() || NUMBER == 0) return;
        jvm.addTransformer(new ClockPatcher(), true);
        for (String name : ClockPatcher.IN_JDK) {
            try {
                jvm.retransformClasses(Class.forName(name.replace('/', '.'), false, null));
            } catch (ClassNotFoundException notInThisJdk) {
                continue;
            }
        }
    }

    /**
     * Why a test that does this cannot be relied on, or nothing. Repeating a run shows up an id of whole random words,
     * but not a die that nearly always falls the same way. What a class initialiser does is no fault of the test.
     */
    static String objection(Point.Effect effect, int randomBits) {
        if (!isOn() || randomBits == Integer.SIZE) return "";
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            // Java 8 sets a property when it first looks for the time zone.
            if (frame.getMethodName().equals("<clinit>") || frame.getMethodName().equals("setDefaultZone")) return "";
        }
        return effect.objection;
    }
}
