package fika.gradle;

import fika.plugin.Executable;
import fika.plugin.Recorder;
import java.io.File;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;

/** The test tasks of one build, each known by the file of its recording. */
public abstract class TestRuns implements BuildService<BuildServiceParameters.None>, AutoCloseable {
    private final Set<File> reached = new TreeSet<>();
    private final Map<File, Recorder> recorders = new HashMap<>();

    static Recorder newRecorder(Executable executable, File root) {
        return new Recorder(executable, root, Arrays.asList("gradle", "test"));
    }

    /** The task runs, is up to date or comes from the cache. One that is skipped leaves a file that proves nothing. */
    synchronized void reach(File recording) {
        reached.add(recording);
    }

    synchronized Set<File> reached() {
        return new TreeSet<>(reached);
    }

    synchronized Recorder recorder(File recording, Executable executable, File root) {
        return recorders.computeIfAbsent(recording, none -> newRecorder(executable, root));
    }

    /** Here, since a task whose tests fail runs no further action. */
    @Override
    public synchronized void close() {
        recorders.values().forEach(Recorder::close);
    }
}
