package fika.runtime.loading;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Manifest;

/** One part of the class path. Its jars stay open and its classes stay in memory, so a new loader reads nothing. */
public final class ClassPathPart {
    /** All that it takes to define a class. */
    static final class Definition {
        final byte[] bytes;
        final Origin origin;
        final CodeSource source;
        /** Null in a folder. */
        final Manifest manifest;

        Definition(byte[] bytes, Origin origin, CodeSource source, Manifest manifest) {
            this.bytes = bytes;
            this.origin = origin;
            this.source = source;
            this.manifest = manifest;
        }
    }

    public final List<File> files = new ArrayList<>();
    /** Only ever asked for resources. */
    final URLClassLoader finder;

    private final Origin origin;
    private final InstrumentedClasses instrumented;
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Map<String, Manifest> manifests = new HashMap<>();

    public ClassPathPart(Origin origin, List<String> paths, InstrumentedClasses instrumented) throws IOException {
        this.origin = origin;
        this.instrumented = instrumented;
        URL[] urls = new URL[paths.size()];
        for (String path : paths) {
            File file = new File(path);
            urls[files.size()] = file.toURI().toURL();
            files.add(file);
        }
        finder = new URLClassLoader(urls, null);
    }

    /** Null if the class is not here. */
    synchronized Definition find(String name) throws IOException {
        if (!definitions.containsKey(name)) definitions.put(name, read(name));
        return definitions.get(name);
    }

    public static byte[] readAll(InputStream stream) throws IOException {
        try (InputStream in = stream) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) bytes.write(buffer, 0, count);
            return bytes.toByteArray();
        }
    }

    private Definition read(String name) throws IOException {
        String path = name.replace('.', '/') + ".class";
        URL url = finder.findResource(path);
        if (url == null) return null;

        URLConnection connection = url.openConnection();
        URL root = null;
        Manifest manifest = null;
        if (connection instanceof JarURLConnection) {
            root = ((JarURLConnection) connection).getJarFileURL();
            String key = root.toString();
            if (!manifests.containsKey(key)) manifests.put(key, ((JarURLConnection) connection).getManifest());
            manifest = manifests.get(key);
        } else {
            for (int at = files.size() - 1; at >= 0; at--) {
                if (new File(files.get(at), path).isFile()) root = finder.getURLs()[at];
            }
        }
        CodeSource source = new CodeSource(root, (CodeSigner[]) null);
        byte[] probed = instrumented.find(name);
        if (probed != null) return new Definition(probed, Origin.PROJECT, source, manifest);
        return new Definition(readAll(connection.getInputStream()), origin, source, manifest);
    }
}
