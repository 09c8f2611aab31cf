import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary.Failure;

/** Runs CLASS or CLASS METHOD, and prints the failures of methods without parameters as Defects4J does. */
public final class RunJUnit5 {
    private RunJUnit5() {}

    public static void main(String[] arguments) {
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        DiscoverySelector selector = arguments.length > 1
                ? DiscoverySelectors.selectMethod(arguments[0], arguments[1])
                : DiscoverySelectors.selectClass(arguments[0]);
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create().execute(LauncherDiscoveryRequestBuilder.request().selectors(selector).build(), listener);
        for (Failure failure : listener.getSummary().getFailures()) {
            Object source = failure.getTestIdentifier().getSource().orElse(null);
            if (source instanceof MethodSource method && method.getMethodParameterTypes().isEmpty()) {
                out.println("--- " + method.getClassName() + "::" + method.getMethodName());
                failure.getException().printStackTrace(out);
            }
        }
        System.exit(0);
    }
}
