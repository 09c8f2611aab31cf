package fika.worker;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Has the JDK tell {@link SideEffects} of all that it does to the world. Java 24 has no security manager for that. */
public final class Agent implements ClassFileTransformer {
    private static final String[] SEEN_BY_JDK = {"fika/worker/Tripwire.class", "fika/worker/ShiftedClock.class"};

    private volatile RuntimeException failure;

    private Agent() {}

    public static void premain(String options, Instrumentation jvm) throws IOException, UnmodifiableClassException {
        jvm.appendToBootstrapClassLoaderSearch(tripwireJar());
        Agent agent = new Agent();
        jvm.addTransformer(agent, true);
        List<Class<?>> types = new ArrayList<>();
        for (String name : Patcher.classNames()) {
            try {
                types.add(Class.forName(name.replace('/', '.'), false, null));
            } catch (ClassNotFoundException notInThisJdk) {
                continue;
            }
        }
        jvm.retransformClasses(types.toArray(new Class<?>[0]));
        jvm.removeTransformer(agent);
        // The JVM ignores what a transformer throws, and a run must not go on unwatched.
        if (agent.failure != null) throw agent.failure;
        SideEffects.install();
        Variation.install(jvm);
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> known, ProtectionDomain domain, byte[] bytes) {
        try {
            return known == null ? null : new Patcher(name, bytes).patched();
        } catch (RuntimeException unexpected) {
            failure = unexpected;
            return null;
        }
    }

    private static JarFile tripwireJar() throws IOException {
        File file = new File(System.getProperty("user.home"), ".fika-tripwire.jar");
        try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream(file))) {
            byte[] buffer = new byte[4096];
            for (String name : SEEN_BY_JDK) {
                out.putNextEntry(new ZipEntry(name));
                try (InputStream in = Agent.class.getResourceAsStream("/" + name)) {
                    for (int count = in.read(buffer); count > 0; count = in.read(buffer)) out.write(buffer, 0, count);
                }
            }
        }
        return new JarFile(file);
    }
}
