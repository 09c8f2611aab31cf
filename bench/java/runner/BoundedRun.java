package fika.runner;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Usage: CLASS_LIST TOTAL_SECONDS CLASS_SECONDS. Runs test classes in order until the time is spent. */
public final class BoundedRun implements ExecutionCondition {
    private static volatile long classDeadline;

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return System.nanoTime() - classDeadline < 0
                ? ConditionEvaluationResult.enabled("in time")
                : ConditionEvaluationResult.disabled("the class has used its time");
    }

    public static void main(String[] args) throws IOException {
        List<String> classes = Files.readAllLines(Path.of(args[0]));
        long classSeconds = Long.parseLong(args[2]);
        Executors.newSingleThreadScheduledExecutor()
                .schedule(() -> System.exit(0), Long.parseLong(args[1]), TimeUnit.SECONDS);
        PrintStream log = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));

        Launcher launcher = LauncherFactory.create();
        for (String name : classes) {
            classDeadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(classSeconds);
            var listener = new SummaryGeneratingListener();
            try {
                launcher.execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(name))
                                .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
                                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                                .configurationParameter("junit.jupiter.execution.timeout.default", classSeconds + "s")
                                .configurationParameter(
                                        "junit.jupiter.execution.timeout.thread.mode.default", "SEPARATE_THREAD")
                                .build(),
                        listener);
                var summary = listener.getSummary();
                log.printf("%s passed=%d failed=%d%n",
                        name, summary.getTestsSucceededCount(), summary.getTotalFailureCount());
            } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
                log.printf("%s passed=0 failed=1 %s%n", name, e);
            }
        }
        System.exit(0);
    }
}
