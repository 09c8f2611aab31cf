package fika.trace;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Traces the calls that really run. It must follow JaCoCo's agent on the command line, so that JaCoCo takes its class
 * ids and probes from the original bytes.
 */
public final class Agent {
    /** A line of `mvn dependency:list` outside the scope `test`. Another module of the build is a folder. */
    private static final Pattern LISTED =
            Pattern.compile(":(?:compile|provided|runtime|system):(/.+?(?:\\.jar|/target/classes))(?![\\w./-])");

    private Agent() {}

    public static void premain(String options, Instrumentation instrumentation) throws Exception {
        Path output = Path.of(System.getProperty("fika.trace.output")).toAbsolutePath();
        List<String> project = new ArrayList<>(List.of(System.getProperty("fika.trace.project")));
        List<String> dependencies = new ArrayList<>(List.of(System.getProperty("fika.trace.dependencies", "").split(":")));
        String listing = System.getProperty("fika.trace.listing");
        if (listing != null) {
            // Every JVM of a Maven build gets the agent, but only those of the tests have JaCoCo's.
            if (ClassLoader.getSystemResource("org/jacoco/agent/rt/RT.class") == null) {
                return;
            }
            Matcher listed = LISTED.matcher(Files.readString(Path.of(listing)));
            while (listed.find()) {
                (listed.group(1).endsWith(".jar") ? dependencies : project).add(listed.group(1));
            }
        }
        // The code under test may bring its own ASM, so the tracer and its ASM get a loader of their own.
        List<URL> urls = new ArrayList<>();
        for (String entry : System.getProperty("fika.trace.tracer").split(":")) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Object tracer = loader.loadClass("fika.trace.Tracer")
                .getConstructor(List.class, List.class)
                .newInstance(project, dependencies);
        instrumentation.addTransformer((ClassFileTransformer) tracer);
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
