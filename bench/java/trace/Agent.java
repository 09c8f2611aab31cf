package fika.trace;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Traces the calls that really run. It must follow JaCoCo's agent on the command line, so that JaCoCo takes its class
 * ids and probes from the original bytes.
 */
public final class Agent {
    private Agent() {}

    public static void premain(String options, Instrumentation instrumentation) throws Exception {
        // The code under test may bring its own ASM, so the tracer and its ASM get a loader of their own.
        List<URL> urls = new ArrayList<>();
        for (String entry : System.getProperty("fika.trace.tracer").split(":")) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Object tracer = loader.loadClass("fika.trace.Tracer")
                .getConstructor(String.class, String.class)
                .newInstance(System.getProperty("fika.trace.project"), System.getProperty("fika.trace.dependencies", ""));
        instrumentation.addTransformer((ClassFileTransformer) tracer);
        Path output = Path.of(System.getProperty("fika.trace.output"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(output)));
    }

    /** JaCoCo dumps first: a thread that still runs can then add to the trace only, never to the coverage only. */
    private static void finish(Path output) {
        int status = 0;
        try {
            ClassLoader loader = ClassLoader.getSystemClassLoader();
            Object jacoco = loader.loadClass("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
            loader.loadClass("org.jacoco.agent.rt.IAgent").getMethod("dump", boolean.class).invoke(jacoco, false);
            Recorder.write(output);
        } catch (ReflectiveOperationException | IOException e) {
            e.printStackTrace();
            status = 1;
        }
        Runtime.getRuntime().halt(status);
    }
}
