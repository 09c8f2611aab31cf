import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.notification.Failure;

/** Runs CLASS or CLASS METHOD, and prints the failures as Defects4J does. */
public final class RunJUnit4 {
    private RunJUnit4() {}

    public static void main(String[] arguments) throws ClassNotFoundException {
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        Class<?> type = Class.forName(arguments[0]);
        Request request = arguments.length > 1 ? Request.method(type, arguments[1]) : Request.aClass(type);
        for (Failure failure : new JUnitCore().run(request).getFailures()) {
            out.println("--- " + arguments[0] + "::" + failure.getDescription().getMethodName());
            failure.getException().printStackTrace(out);
        }
        System.exit(0);
    }
}
