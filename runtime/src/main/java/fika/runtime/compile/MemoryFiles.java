package fika.runtime.compile;

import fika.runtime.loading.EnvironmentLoader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** The files of one compilation: classes in memory before those of the class path, and all output in memory. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
    private static class MemoryFile extends SimpleJavaFileObject {
        private final String path;
        private byte[] content;

        MemoryFile(String path, Kind kind, byte[] content) {
            super(new File("/", path).toURI(), kind);
            this.path = path;
            this.content = content;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return new String(content, StandardCharsets.UTF_8);
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(content);
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    keep(toByteArray());
                }
            };
        }

        void keep(byte[] bytes) {
            content = bytes;
        }
    }

    /** The classes that javac wrote, by binary name. */
    final Map<String, byte[]> written = new TreeMap<>();

    private final Map<String, byte[]> given;

    /** A given class without bytes hides the class of that name. */
    MemoryFiles(JavaFileManager disk, Map<String, byte[]> given) {
        super(disk);
        this.given = given;
    }

    static JavaFileObject source(String path, byte[] text) {
        return new MemoryFile(path, Kind.SOURCE, text);
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<Kind> kinds, boolean recurse)
            throws IOException {
        Iterable<JavaFileObject> onDisk = super.list(location, packageName, kinds, recurse);
        if (location != StandardLocation.CLASS_PATH || given.isEmpty() || !kinds.contains(Kind.CLASS)) return onDisk;
        List<JavaFileObject> files = new ArrayList<>();
        for (Map.Entry<String, byte[]> type : given.entrySet()) {
            String name = type.getKey();
            if (type.getValue().length > 0 && EnvironmentLoader.packageOf(name).equals(packageName)) {
                files.add(new MemoryFile(pathOf(name, Kind.CLASS), Kind.CLASS, type.getValue()));
            }
        }
        for (JavaFileObject file : onDisk) {
            if (!given.containsKey(super.inferBinaryName(location, file))) files.add(file);
        }
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        if (!(file instanceof MemoryFile)) return super.inferBinaryName(location, file);
        return file.getName().substring(0, file.getName().lastIndexOf('.')).replace('/', '.');
    }

    @Override
    public boolean isSameFile(FileObject one, FileObject other) {
        boolean inMemory = one instanceof MemoryFile || other instanceof MemoryFile;
        return inMemory ? one.toUri().equals(other.toUri()) : super.isSameFile(one, other);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, Kind kind, FileObject sibling) {
        return new MemoryFile(pathOf(name, kind), kind, new byte[0]) {
            @Override
            void keep(byte[] bytes) {
                super.keep(bytes);
                if (kind == Kind.CLASS) written.put(name, bytes);
            }
        };
    }

    /** What an annotation processor writes beside classes is dropped. */
    @Override
    public FileObject getFileForOutput(Location location, String packageName, String name, FileObject sibling) {
        return new MemoryFile(packageName.replace('.', '/') + '/' + name, Kind.OTHER, new byte[0]);
    }

    private static String pathOf(String name, Kind kind) {
        return name.replace('.', '/') + kind.extension;
    }
}
