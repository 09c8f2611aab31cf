package fika.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** The steps of {@code fika-api-finder record}, for one run of tests. */
public final class Recorder implements AutoCloseable {
    public static final String UNDER_RECORD =
            "`fika-api-finder record` runs this build. Apply the gate after it, with `analyze --baseline`";

    private final Executable executable;
    private final File folder;
    private final List<String> command;
    private final TemporaryFolder journals = new TemporaryFolder();
    private String[] started;

    /** {@code command} stands for that of the build, which was started in {@code folder}. */
    public Recorder(Executable executable, File folder, List<String> command) {
        this.executable = executable;
        this.folder = folder;
        this.command = command;
    }

    /** The test JVMs then have an agent already, and a second one would see nothing. */
    public static boolean isUnderRecord() {
        return System.getenv("FIKA_AGENT") != null
                || String.valueOf(System.getenv("JAVA_TOOL_OPTIONS")).contains("fika-agent.jar");
    }

    /** That of the whole build. */
    public File root() {
        return new File(start()[0]);
    }

    /** It must come before any other agent's. */
    public String jvmOption() {
        return start()[1];
    }

    /** Updates the recording of the build. False if no test ran. */
    public boolean finish(boolean hasFailed, Console console) {
        return report(step("finish", hasFailed ? Arrays.asList("--failed") : Collections.emptyList()), console);
    }

    /** Writes these tests alone, to {@code file}. False if none ran. */
    public boolean finishApart(File file, Console console) {
        return report(step("finish", Arrays.asList("--apart", file.getAbsolutePath())), console);
    }

    /** Makes the recording of the build from such files, in place of a run. */
    public void join(Collection<File> parts) {
        int number = 0;
        for (File part : parts) {
            try {
                Files.copy(part.toPath(), journals.path.resolve(number++ + "-" + part.getName()));
            } catch (IOException error) {
                throw new Failure("Could not copy " + part + ": " + error);
            }
        }
        step("join", Collections.emptyList());
    }

    @Override
    public void close() {
        journals.close();
    }

    private synchronized String[] start() {
        if (started == null)
            started = step("start", Collections.emptyList()).out.split("\r?\n");
        return started;
    }

    private static boolean report(Executable.Outcome outcome, Console console) {
        console.warn(outcome.err);
        console.info(outcome.out);
        return outcome.status == 0;
    }

    private Executable.Outcome step(String name, List<String> options) {
        List<String> words = new ArrayList<>(Arrays.asList("plugin-step", "--step", name));
        Collections.addAll(words, "--folder", journals.path.toAbsolutePath().toString());
        words.addAll(options);
        words.add("--");
        words.addAll(command);
        Executable.Outcome outcome = executable.run(folder, words);
        boolean foundNoTest = outcome.status == 1 && name.equals("finish");
        if (outcome.status != 0 && !foundNoTest) throw new Failure(outcome.complaint());
        return outcome;
    }
}
