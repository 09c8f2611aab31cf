package fika.worker;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The classes that this JVM runs, as {@code jvm::Space} wrote them down. */
final class Space {
    /** {@code jvm::Fresh}. */
    enum Fresh {
        NOTHING, PROJECT, EVERYTHING;

        static Fresh read(In in) {
            return values()[in.u8()];
        }
    }

    private static final Map<String, byte[]> NO_CLASSES = Collections.emptyMap();

    private final Surroundings surroundings;
    /** The tests, the project and the dependencies. */
    private final List<Shelf> shelves;
    private SpaceLoader warmDependencies;
    private SpaceLoader current;

    Space(String path, Surroundings surroundings) throws IOException {
        this.surroundings = surroundings;
        RandomAccessFile file = new RandomAccessFile(path, "r");
        byte[] header = new byte[file.readInt()];
        file.readFully(header);
        In in = new In(header);
        Replacements replacements = new Replacements(file, in);
        shelves = Arrays.asList(new Shelf(Origin.TEST, in.texts(), replacements),
                new Shelf(Origin.PROJECT, in.texts(), replacements),
                new Shelf(Origin.DEPENDENCY, in.texts(), replacements));
        Probes.prepare(in);

        List<String> paths = new ArrayList<>();
        for (File element : classPath()) paths.add(element.getPath());
        System.setProperty("java.class.path", String.join(File.pathSeparator, paths));
        surroundings.keepProperties();
    }

    List<File> classPath() {
        List<File> files = new ArrayList<>();
        for (Shelf shelf : shelves) files.addAll(shelf.files);
        return files;
    }

    SpaceLoader loader(Fresh fresh) {
        return loader(fresh, NO_CLASSES);
    }

    /**
     * The loader to run code in, which also becomes the thread's context loader. The standard streams are restored.
     * A new one comes with restored system properties and defaults, and the threads of the old one are stopped. Even
     * {@code NOTHING} gives a new one after a step that expired or exited, and for other {@code extra} classes. These
     * are found first and count as tests; one without bytes hides the class of that name.
     */
    SpaceLoader loader(Fresh fresh, Map<String, byte[]> extra) {
        if (fresh != Fresh.NOTHING || current == null || !current.hasExtra(extra)) {
            surroundings.restore();
            if (fresh == Fresh.EVERYTHING) warmDependencies = null;
            if (fresh == Fresh.PROJECT && warmDependencies == null) {
                warmDependencies = new SpaceLoader(shelves.subList(2, 3), NO_CLASSES, null);
            }
            List<Shelf> own = warmDependencies == null ? shelves : shelves.subList(0, 2);
            current = new SpaceLoader(own, extra, warmDependencies);
            Probes.loader = current;
        }
        surroundings.restoreStreams();
        Thread.currentThread().setContextClassLoader(current);
        return current;
    }

    void discardProject() {
        current = null;
    }
}
