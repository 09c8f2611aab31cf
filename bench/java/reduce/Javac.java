import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

/** Runs javac once for each line of tab-separated arguments, and prints its exit status. It saves starting a JVM. */
public final class Javac {
    private Javac() {}

    public static void main(String[] unused) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        OutputStream nowhere = OutputStream.nullOutputStream();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            System.out.println(ToolProvider.getSystemJavaCompiler().run(null, nowhere, nowhere, line.split("\t")));
        }
    }
}
