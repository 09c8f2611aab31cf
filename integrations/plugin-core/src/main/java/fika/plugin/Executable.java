package fika.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs fika-api-finder. No shell sees its arguments. */
public final class Executable {
    /** How one run ended. */
    static final class Outcome {
        final int status;
        final String out;
        final String err;

        Outcome(int status, String out, String err) {
            this.status = status;
            this.out = out;
            this.err = err;
        }

        /** Why it failed. One that was killed has said nothing. */
        String complaint() {
            return status == 1 || status == 2
                    ? err
                    : ("fika-api-finder ended with status " + status + "\n" + err).trim();
        }
    }

    private final File file;

    public Executable(File file) {
        this.file = file;
        if (!file.isFile()) throw new Failure(file + " is no file. Check the plugin's option `executable`");
        // A repository keeps no permissions. If this fails, so does the start, which says why.
        if (!file.canExecute()) file.setExecutable(true, false);
    }

    Outcome run(File folder, List<String> arguments) {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, file.getAbsolutePath());
        try (TemporaryFolder streams = new TemporaryFolder()) {
            Path out = streams.path.resolve("out");
            Path err = streams.path.resolve("err");
            ProcessBuilder builder = new ProcessBuilder(command).directory(folder);
            builder.redirectOutput(out.toFile()).redirectError(err.toFile());
            builder.environment().put("JAVA_HOME", jdk().getPath());
            return new Outcome(await(builder.start()), read(out), read(err));
        } catch (IOException error) {
            throw new Failure("Could not run " + file + ": " + error.getMessage()
                    + ". Name one that runs here in the plugin's option `executable`");
        }
    }

    /** That of the build, which an IDE may have started without any on the PATH. */
    private static File jdk() {
        File home = new File(System.getProperty("java.home"));
        return home.getName().equals("jre") ? home.getParentFile() : home;
    }

    private static int await(Process process) {
        try {
            return process.waitFor();
        } catch (InterruptedException cancelled) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new Failure("fika-api-finder was interrupted");
        }
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).trim();
    }
}
