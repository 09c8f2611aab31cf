package fika.runtime.worker;

import fika.runtime.loading.ClassPathPart;
import fika.runtime.loading.EnvironmentLoader;
import fika.runtime.loading.InstrumentedClasses;
import fika.runtime.loading.Origin;
import fika.runtime.probes.Probes;
import fika.runtime.protocol.WireReader;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The classes that this JVM runs, as {@code worker::Environment} wrote them down. */
public final class Environment {
    /** Mirrors {@code worker::Fresh}. */
    public enum Fresh {
        NOTHING,
        PROJECT,
        EVERYTHING;

        public static Fresh read(WireReader in) {
            return values()[in.u8()];
        }
    }

    private static final Map<String, byte[]> NO_CLASSES = Collections.emptyMap();

    private final JvmState state;
    /** The tests, the project, the tests of other modules, and the dependencies. */
    private final List<ClassPathPart> parts;

    private EnvironmentLoader warmDependencies;
    private EnvironmentLoader current;

    Environment(String path, JvmState state) throws IOException {
        this.state = state;
        RandomAccessFile file = new RandomAccessFile(path, "r");
        byte[] header = new byte[file.readInt()];
        file.readFully(header);
        WireReader in = new WireReader(header);
        InstrumentedClasses instrumented = new InstrumentedClasses(file, in);
        parts = Arrays.asList(
                new ClassPathPart(Origin.TEST, in.texts(), instrumented),
                new ClassPathPart(Origin.PROJECT, in.texts(), instrumented),
                new ClassPathPart(Origin.TEST, in.texts(), instrumented),
                new ClassPathPart(Origin.DEPENDENCY, in.texts(), instrumented));
        Probes.prepare(in);

        List<String> paths = new ArrayList<>();
        for (File element : classPath()) paths.add(element.getPath());
        // Without any, the classes are on the JVM's own class path.
        if (!paths.isEmpty()) System.setProperty("java.class.path", String.join(File.pathSeparator, paths));
        state.keepProperties();
    }

    public List<File> classPath() {
        List<File> files = new ArrayList<>();
        for (ClassPathPart part : parts) files.addAll(part.files);
        return files;
    }

    public EnvironmentLoader loader(Fresh fresh) {
        return loader(fresh, NO_CLASSES);
    }

    /**
     * The loader to run code in, which also becomes the thread's context loader. The standard streams are restored.
     * A new one comes with restored system properties and defaults, and the threads of the old one are stopped. Even
     * {@code NOTHING} gives a new one after a step that expired or exited, and for other {@code extra} classes. These
     * are found first and count as tests; one without bytes hides the class of that name.
     */
    public EnvironmentLoader loader(Fresh fresh, Map<String, byte[]> extra) {
        if (fresh != Fresh.NOTHING || current == null || !current.hasExtra(extra)) {
            state.restore();
            if (fresh == Fresh.EVERYTHING) warmDependencies = null;
            if (fresh == Fresh.PROJECT && warmDependencies == null) {
                warmDependencies = new EnvironmentLoader(parts.subList(3, 4), NO_CLASSES, null);
            }
            List<ClassPathPart> own = warmDependencies == null ? parts : parts.subList(0, 3);
            current = new EnvironmentLoader(own, extra, warmDependencies);
            Probes.loader = current;
        }
        state.restoreStreams();
        Thread.currentThread().setContextClassLoader(current);
        return current;
    }

    void discardProject() {
        current = null;
    }
}
