package fika.runtime.compile;

import fika.runtime.probes.Guards;
import fika.runtime.protocol.InputError;
import fika.runtime.protocol.WireReader;
import fika.runtime.protocol.WireWriter;
import fika.runtime.worker.Environment;
import fika.runtime.worker.Exchange;
import fika.runtime.worker.Handler;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles in memory. The compiler stays warm, and the jars of the class path stay open. */
public final class Compile implements Handler {
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    /** It remembers some options, so it serves only one list of them. */
    private StandardJavaFileManager disk;

    private List<String> diskOptions;

    @Override
    public void handle(WireReader request, Exchange exchange) throws IOException {
        if (compiler == null) {
            throw new InputError(
                    System.getProperty("java.home"),
                    "this Java has no compiler",
                    "Point JAVA_HOME or --jdk at a JDK, not at a runtime");
        }
        List<String> options = optionsFor(request.texts());
        MemoryFiles files = new MemoryFiles(disk(options, exchange.environment()), request.classes());
        List<JavaFileObject> sources = new ArrayList<>();
        for (int left = request.count(); left > 0; left--) {
            sources.add(MemoryFiles.source(request.text(), request.bytes()));
        }

        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        StringWriter printed = new StringWriter();
        boolean succeeded = false;
        try {
            succeeded = compiler.getTask(printed, files, diagnostics, options, null, sources)
                    .call();
        } catch (RuntimeException failure) {
            printed.write(failure.getMessage() != null ? failure.getMessage() : failure.toString());
        }
        if (exchange.expired()) throw new Guards.Stop();

        WireWriter errors = new WireWriter();
        int count = 0;
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() != Diagnostic.Kind.ERROR) continue;
            errors.text(
                    diagnostic.getSource() == null ? "" : diagnostic.getSource().getName());
            errors.u32((int) Math.max(0, diagnostic.getLineNumber())).text(diagnostic.getMessage(Locale.ROOT));
            count++;
        }
        if (!succeeded && count == 0) {
            errors.text("").u32(0).text("javac failed: " + printed.toString().trim());
            count++;
        }
        WireWriter reply = new WireWriter().count(count).append(errors).count(files.written.size());
        for (Map.Entry<String, byte[]> type : files.written.entrySet()) {
            reply.text(type.getKey().replace('.', '/')).bytes(type.getValue());
        }
        exchange.send(reply);
    }

    private List<String> optionsFor(List<String> flags) {
        List<String> options = new ArrayList<>(flags);
        int release = options.indexOf("--release");
        // The javac of JDK 8 has no such option, and needs none.
        if (release >= 0 && compiler.isSupportedOption("--release") < 0) options.set(release, "-source");
        boolean processes = false;
        for (String flag : flags) processes |= flag.startsWith("-proc");
        if (!processes) options.add("-proc:none");
        Collections.addAll(options, "-g", "-implicit:none", "-Xlint:-options");
        return options;
    }

    private StandardJavaFileManager disk(List<String> options, Environment environment) throws IOException {
        if (options.equals(diskOptions)) return disk;
        if (disk != null) disk.close();
        disk = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        disk.setLocation(StandardLocation.CLASS_PATH, environment.classPath());
        disk.setLocation(StandardLocation.SOURCE_PATH, Collections.emptyList());
        diskOptions = options;
        return disk;
    }
}
