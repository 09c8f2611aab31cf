package fika.syntax;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Usage: FILE, which holds a label, a class name and source text for each entry, all separated by NUL. Prints a line
 * for each entry that javac's parser takes neither as members of a class nor as members of a record.
 */
public final class ParseMembers {
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager files = compiler.getStandardFileManager(null, null, null);

    private ParseMembers() {}

    public static void main(String[] args) throws IOException {
        ParseMembers parser = new ParseMembers();
        String[] fields = Files.readString(Path.of(args[0])).split("\0", -1);
        for (int i = 0; i + 2 < fields.length; i += 3) {
            String body = " {\n" + fields[i + 2] + "\n}";
            Optional<String> error = parser.firstError("class " + fields[i + 1] + body);
            if (error.isPresent() && parser.firstError("record " + fields[i + 1] + "()" + body).isPresent()) {
                System.out.println("the source of " + fields[i] + " does not parse: " + error.get());
            }
        }
    }

    private Optional<String> firstError(String text) throws IOException {
        JavaFileObject unit = new SimpleJavaFileObject(URI.create("string:///Entry.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        ((JavacTask) compiler.getTask(null, files, diagnostics, List.of("-proc:none"), null, List.of(unit))).parse();
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(error -> error.getMessage(null).lines().findFirst().orElse("") + " in `"
                        + text.lines().skip(error.getLineNumber() - 1).findFirst().orElse("").strip() + "`")
                .findFirst();
    }
}
