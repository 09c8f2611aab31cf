package fika.gradle;

import fika.plugin.Console;
import fika.plugin.Executable;
import fika.plugin.Gate;
import fika.plugin.Recorder;
import java.io.File;
import java.util.Set;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** Prints the summary, writes the reports, and fails on a new untested call. */
@UntrackedTask(because = "The summary is printed in every build")
public abstract class FikaCheck extends DefaultTask {
    /** Empty if the plugin is skipped. */
    @InputFiles
    public abstract ConfigurableFileCollection getExecutable();

    @Internal
    public abstract DirectoryProperty getRoot();

    @Internal
    public abstract DirectoryProperty getReports();

    @Internal
    public abstract RegularFileProperty getBaseline();

    @Internal
    public abstract Property<Boolean> getUpdateBaseline();

    @Internal
    public abstract ListProperty<String> getArguments();

    /** Whether the command excludes the tests of some project. */
    @Internal
    public abstract Property<Boolean> getPartial();

    @Internal
    public abstract Property<TestRuns> getTestRuns();

    @TaskAction
    public void check() {
        Console console = new Console(getLogger()::lifecycle, getLogger()::warn);
        Set<File> recordings = getTestRuns().get().reached();
        if (getExecutable().isEmpty()) {
            Gate.warnNotApplied(console, "the plugin's option `skip` is set");
        } else if (Recorder.isUnderRecord()) {
            Gate.warnNotApplied(console, Recorder.UNDER_RECORD);
        } else if (recordings.isEmpty()) {
            Gate.warnNotApplied(console, "the tests are skipped");
        } else {
            judge(recordings, console);
        }
    }

    private void judge(Set<File> recordings, Console console) {
        Executable executable = new Executable(getExecutable().getSingleFile());
        File root = getRoot().get().getAsFile();
        // A task without tests has none.
        recordings.removeIf(file -> !file.isFile());
        if (!recordings.isEmpty()) {
            try (Recorder recorder = TestRuns.newRecorder(executable, root)) {
                recorder.join(recordings);
            }
        }
        Gate.Options options = new Gate.Options();
        options.baseline = getBaseline().getAsFile().getOrNull();
        options.arguments = getArguments().get();
        options.updatesBaseline = getUpdateBaseline().get();
        options.updateCommand = "gradle check -Pfika.updateBaseline";
        new Gate(executable, root, getReports().get().getAsFile(), options, console)
                .apply(getPartial().get());
    }
}
