package fika.runtime.effects;

import fika.runtime.loading.EnvironmentLoader;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;

/** The part of {@code worker::Variation} that no option of the JVM can give. */
final class Variation implements ClassFileTransformer {
    /** The JDK's classes that hand the time on. The others that read it wait for it, and must see the real one. */
    private static final List<String> SHIFTED_IN_JDK = Arrays.asList(
            "java/util/Date",
            "java/util/GregorianCalendar",
            "java/time/Clock",
            "java/time/Clock$SystemClock",
            "sun/util/locale/provider/CalendarProviderImpl",
            "java/util/zip/ZipOutputStream");

    private static final Integer NUMBER = Integer.getInteger("fika.variation");

    /** Loaded now, since the transformer cannot load it while it is being loaded. */
    private final Class<?> userLoader = EnvironmentLoader.class;

    private Variation() {}

    static boolean isOn() {
        return NUMBER != null;
    }

    static void install(Instrumentation jvm) throws UnmodifiableClassException {
        if (!isOn() || NUMBER == 0) return;
        jvm.addTransformer(new Variation(), true);
        SideEffectAgent.retransform(jvm, SHIFTED_IN_JDK);
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> known, ProtectionDomain domain, byte[] bytes) {
        if (!userLoader.isInstance(loader) && !SHIFTED_IN_JDK.contains(name)) return null;
        ClockRedirector redirector = new ClockRedirector(bytes);
        return redirector.readsClock() ? redirector.rewrite() : null;
    }

    /**
     * Why a test that does this cannot be relied on, or nothing. Repeating a run shows up an id of whole random words,
     * but not a die that nearly always falls the same way. What a class initialiser does is no fault of the test.
     */
    static String objection(HookedMethod.Effect effect, int randomBits) {
        if (!isOn() || randomBits == Integer.SIZE) return "";
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            // Java 8 sets a property when it first looks for the time zone.
            if (frame.getMethodName().equals("<clinit>")
                    || frame.getMethodName().equals("setDefaultZone")) return "";
        }
        return effect.objection;
    }
}
