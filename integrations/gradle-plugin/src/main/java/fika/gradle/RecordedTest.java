package fika.gradle;

import fika.plugin.Console;
import fika.plugin.Executable;
import fika.plugin.Recorder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.Action;
import org.gradle.api.Task;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.testing.Test;

/**
 * Makes its recording an output of a test task, so that the build cache brings that along. The agent's option names a
 * temporary folder, so it is added only as the task runs, and is in the key of neither cache.
 */
final class RecordedTest {
    private final File root;
    private final Provider<RegularFile> file;
    private final FileCollection executable;
    private final Provider<TestRuns> runs;

    private RecordedTest(Test test, FileCollection executable, Provider<TestRuns> runs) {
        root = test.getProject().getRootDir();
        file = test.getProject().getLayout().getBuildDirectory().file("fika/" + test.getName() + ".recording");
        this.executable = executable;
        this.runs = runs;
    }

    /** With classes and not lambdas, whose names Gradle cannot put into a key. */
    static void attach(Test test, FileCollection executable, Provider<TestRuns> runs) {
        RecordedTest recorded = new RecordedTest(test, executable, runs);
        test.usesService(runs);
        test.getInputs().files(executable).withPropertyName("fikaExecutable").withPathSensitivity(PathSensitivity.NONE);
        test.getOutputs().file(recorded.file).withPropertyName("fikaRecording");
        test.getOutputs().upToDateWhen(recorded.new Reach());
        test.doFirst(recorded.new Start());
        test.doLast(recorded.new Finish());
    }

    private File recording() {
        return file.get().getAsFile();
    }

    private boolean isOff() {
        return executable.isEmpty() || Recorder.isUnderRecord();
    }

    private Recorder recorder() {
        return runs.get().recorder(recording(), new Executable(executable.getSingleFile()), root);
    }

    /** Gradle asks this of each task that it does not skip, unless it runs that in any case. */
    private final class Reach implements Spec<Task> {
        @Override
        public boolean isSatisfiedBy(Task task) {
            runs.get().reach(recording());
            return true;
        }
    }

    private final class Start implements Action<Task> {
        @Override
        public void execute(Task task) {
            runs.get().reach(recording());
            try {
                Files.deleteIfExists(recording().toPath());
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
            if (isOff()) return;
            Test test = (Test) task;
            List<String> arguments = new ArrayList<>();
            arguments.add(recorder().jvmOption());
            if (test.getJvmArgs() != null) arguments.addAll(test.getJvmArgs());
            test.setJvmArgs(arguments);
        }
    }

    private final class Finish implements Action<Task> {
        @Override
        public void execute(Task task) {
            if (isOff()) return;
            recorder().finishApart(recording(), new Console(task.getLogger()::info, task.getLogger()::warn));
        }
    }
}
