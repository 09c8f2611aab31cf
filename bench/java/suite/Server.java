import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import javax.tools.ToolProvider;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Compiles, and runs whole test suites, in one warm JVM. A request is a line of words between tabs: "javac" and its
 * arguments, or "test", the folder of the tests and the rest of their class path. A reply ends with a line "end".
 */
public final class Server {
    private Server() {}

    public static void main(String[] arguments) throws Exception {
        PrintStream replies = System.out;
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            System.setOut(nowhere);
            System.setErr(nowhere);
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
            String[] words = line.split("\t");
            String[] rest = Arrays.copyOfRange(words, 1, words.length);
            if (words[0].equals("test")) {
                test(rest, replies);
            } else if (ToolProvider.getSystemJavaCompiler().run(null, nowhere, replies, rest) == 0) {
                replies.println("compiled");
            }
            replies.println("end");
            replies.flush();
        }
        Runtime.getRuntime().halt(0);
    }

    private static void test(String[] paths, PrintStream replies) throws Exception {
        URL[] urls = new URL[paths.length];
        for (int at = 0; at < paths.length; at++) urls[at] = Path.of(paths[at]).toUri().toURL();
        try (URLClassLoader loader = new URLClassLoader(urls, Server.class.getClassLoader())) {
            Thread.currentThread().setContextClassLoader(loader);
            LauncherFactory.create().execute(
                    LauncherDiscoveryRequestBuilder.request()
                            .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(paths[0]))))
                            .filters(ClassNameFilter.includeClassNamePatterns(ClassNameFilter.STANDARD_INCLUDE_PATTERN))
                            .build(),
                    new Reporter(replies));
        } catch (RuntimeException | LinkageError error) {
            replies.println("broken\t" + error.getClass());
        } finally {
            Thread.currentThread().setContextClassLoader(Server.class.getClassLoader());
        }
    }

    /** Prints each result with the name of its method or class, if it has one. */
    private record Reporter(PrintStream replies) implements TestExecutionListener {
        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            boolean failed = result.getStatus() == TestExecutionResult.Status.FAILED;
            if (!failed && !test.isTest()) return;
            Object source = test.getSource().orElse(null);
            String name = source instanceof MethodSource method ? method.getClassName() + "#" + method.getMethodName()
                    : source instanceof ClassSource type ? type.getClassName() : "";
            replies.println((failed ? "failed\t" : "passed\t") + name);
        }
    }
}
