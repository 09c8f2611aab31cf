package fika.runtime.loading;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.Permissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** One copy of the classes in some parts of the class path. It is a {@code URLClassLoader} for the libraries that scan one. */
public final class EnvironmentLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    /** Asking the JDK for a class that it lacks is slow, so each name is asked for once in a JVM. */
    private static final Set<String> NOT_IN_JDK = ConcurrentHashMap.newKeySet();

    private final List<ClassPathPart> parts;
    private final Map<String, byte[]> extra;
    private final EnvironmentLoader dependencies;
    private final Map<String, Origin> origins = new ConcurrentHashMap<>();
    /** The classes that it took from the tests and the dependencies. */
    private final Map<Class<?>, ClassPathPart.Definition> foreign = new ConcurrentHashMap<>();

    /** {@code dependencies} may be null. Unlike a usual parent, it comes after the parts, as on the class path. */
    public EnvironmentLoader(List<ClassPathPart> parts, Map<String, byte[]> extra, EnvironmentLoader dependencies) {
        super(new URL[0], dependencies != null ? dependencies : getSystemClassLoader());
        this.parts = parts;
        this.extra = extra;
        this.dependencies = dependencies;
        setDefaultAssertionStatus(true);
    }

    public static Origin originOf(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        if (loader instanceof EnvironmentLoader) return ((EnvironmentLoader) loader).originOf(type.getName());
        return loader == null || loader == getSystemClassLoader().getParent() ? Origin.PLATFORM : Origin.OTHER;
    }

    public static String packageOf(String className) {
        return className.substring(0, Math.max(0, className.lastIndexOf('.')));
    }

    /** The class itself, its superclasses, then their interfaces. */
    public static List<Class<?>> lineage(Class<?> type) {
        List<Class<?>> all = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) all.add(level);
        if (type.isInterface()) all.add(Object.class);
        for (int at = 0; at < all.size(); at++)
            Collections.addAll(all, all.get(at).getInterfaces());
        return all;
    }

    /** Of a class that this loader has defined. */
    public Origin originOf(String name) {
        return origins.getOrDefault(name, Origin.OTHER);
    }

    /** The class, if this loader or that of its dependencies has already defined it. */
    public Class<?> loaded(String name) {
        if (origins.containsKey(name)) return findLoadedClass(name);
        return dependencies == null ? null : dependencies.loaded(name);
    }

    /** The class files of {@code worker::SiteCallLog::insiders}, by name. */
    public Map<String, byte[]> insiders() {
        Set<String> packages = new HashSet<>();
        origins.forEach((name, origin) -> {
            if (origin == Origin.PROJECT) packages.add(packageOf(name));
        });
        Map<String, byte[]> insiders = new TreeMap<>();
        foreign.forEach((type, definition) -> {
            boolean inside = definition.origin == Origin.TEST || packages.contains(packageOf(type.getName()));
            for (Class<?> above = type; above != null && !inside; above = above.getSuperclass()) {
                inside = originOf(above) == Origin.PROJECT;
            }
            if (inside) insiders.put(type.getName(), definition.bytes);
        });
        return insiders;
    }

    /** Defines a class that was made at run time, such as a stand-in. It counts as a test. */
    public Class<?> define(String name, byte[] bytes) {
        return define(
                name,
                new ClassPathPart.Definition(bytes, Origin.TEST, new CodeSource(null, (CodeSigner[]) null), null));
    }

    public boolean hasExtra(Map<String, byte[]> classes) {
        if (classes.size() != extra.size()) return false;
        for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
            if (!Arrays.equals(entry.getValue(), extra.get(entry.getKey()))) return false;
        }
        return true;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> type = findLoadedClass(name);
            if (type != null) return type;
            if (!NOT_IN_JDK.contains(name)) {
                try {
                    return Class.forName(name, false, getSystemClassLoader());
                } catch (ClassNotFoundException absent) {
                    NOT_IN_JDK.add(name);
                }
            }
            return findClass(name);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = extra.get(name);
        if (bytes != null && bytes.length == 0) throw new ClassNotFoundException(name);
        ClassPathPart.Definition definition = null;
        try {
            for (int at = 0; at < parts.size() && definition == null; at++)
                definition = parts.get(at).find(name);
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
        }
        if (bytes != null) {
            CodeSource source = definition != null ? definition.source : new CodeSource(null, (CodeSigner[]) null);
            definition = new ClassPathPart.Definition(bytes, Origin.TEST, source, null);
        }
        if (definition != null) {
            Class<?> type = define(name, definition);
            if (bytes == null && definition.origin != Origin.PROJECT) foreign.put(type, definition);
            return type;
        }
        if (dependencies == null) throw new ClassNotFoundException(name);
        return dependencies.loadClass(name);
    }

    @SuppressWarnings("deprecation") // Java 8 has no getDefinedPackage.
    private Class<?> define(String name, ClassPathPart.Definition definition) {
        String packageName = packageOf(name);
        if (!packageName.isEmpty() && getPackage(packageName) == null) {
            try {
                if (definition.manifest == null) definePackage(packageName, null, null, null, null, null, null, null);
                else definePackage(packageName, definition.manifest, definition.source.getLocation());
            } catch (IllegalArgumentException anotherThreadWon) {
                // It is defined, which is all that matters.
            }
        }
        Class<?> type = defineClass(name, definition.bytes, 0, definition.bytes.length, definition.source);
        origins.put(name, definition.origin);
        return type;
    }

    /** The inherited method opens the source, and a class that came with a request has none. */
    @Override
    protected PermissionCollection getPermissions(CodeSource source) {
        return new Permissions();
    }

    @Override
    public URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : getParent().getResource(name);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        String suffix = ".class";
        byte[] bytes = name.endsWith(suffix)
                ? extra.get(name.substring(0, name.length() - suffix.length()).replace('/', '.'))
                : null;
        if (bytes != null) return bytes.length == 0 ? null : new ByteArrayInputStream(bytes);
        try {
            // The inherited method would close the jar, which other loaders share, along with this loader.
            URL url = getResource(name);
            return url == null ? null : url.openStream();
        } catch (IOException unreadable) {
            return null;
        }
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> all = Collections.list(findResources(name));
        all.addAll(Collections.list(getParent().getResources(name)));
        return Collections.enumeration(all);
    }

    @Override
    public URL findResource(String name) {
        for (ClassPathPart part : parts) {
            URL url = part.finder.findResource(name);
            if (url != null) return url;
        }
        return null;
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        List<URL> all = new ArrayList<>();
        for (ClassPathPart part : parts) all.addAll(Collections.list(part.finder.findResources(name)));
        return Collections.enumeration(all);
    }

    @Override
    public URL[] getURLs() {
        List<URL> all = new ArrayList<>();
        for (ClassPathPart part : parts) Collections.addAll(all, part.finder.getURLs());
        return all.toArray(new URL[0]);
    }
}
