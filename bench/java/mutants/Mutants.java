package fika.mutants;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Usage: LIST OWN_CLASS_PATH LIBRARIES. Each line of the list has a test and the ids of its sites, between tabs. Prints
 * for each test whether it passes, whether a site has a result that is used, and whether a change of one fails it.
 */
public final class Mutants {
    private final URL[] own;
    private final ClassLoader libraries;

    private Mutants(URL[] own, URL[] libraries) {
        this.own = own;
        this.libraries = new URLClassLoader(libraries, ClassLoader.getPlatformClassLoader());
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        Mutants mutants = new Mutants(urls(args[1]), urls(args[2]));
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] fields = line.split("\t");
            boolean hasResult = false;
            boolean fails = false;
            boolean passes = mutants.passes(fields[0], "", null);
            for (int at = 1; passes && at < fields.length; at++) {
                String site = fields[at];
                String owner = site.substring(0, site.indexOf('.'));
                String method = site.substring(owner.length() + 1, site.lastIndexOf('@'));
                int offset = Integer.parseInt(site.substring(site.lastIndexOf('@') + 1));
                CallMutator mutant = CallMutator.of(mutants.read(owner), method, offset);
                if (mutant.target() == CallMutator.Target.NONE) continue;
                hasResult |= mutant.target() == CallMutator.Target.WITH_RESULT;
                fails = fails || !mutants.passes(fields[0], owner.replace('/', '.'), mutant.bytes());
            }
            out.println(String.join("\t", "test", fields[0], "" + passes, "" + hasResult, "" + fails));
        }
        Runtime.getRuntime().halt(0);
    }

    private static URL[] urls(String classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator)) urls.add(Path.of(entry).toUri().toURL());
        return urls.toArray(URL[]::new);
    }

    private byte[] read(String name) throws IOException {
        try (URLClassLoader loader = new URLClassLoader(own, null);
                InputStream stream = loader.getResourceAsStream(name + ".class")) {
            return stream.readAllBytes();
        }
    }

    private boolean passes(String test, String mutated, byte[] bytes) throws InterruptedException {
        ClassLoader loader = new URLClassLoader(own, libraries) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return name.equals(mutated) ? defineClass(name, bytes, 0, bytes.length) : super.findClass(name);
            }
        };
        FutureTask<Void> task = new FutureTask<>(() -> run(loader, test));
        Thread thread = new Thread(task);
        thread.setContextClassLoader(loader);
        thread.start();
        try {
            task.get(20, TimeUnit.SECONDS);
            return true;
        } catch (ExecutionException failed) {
            if (failed.getCause().getCause() instanceof VerifyError) throw new IllegalStateException(test, failed);
            return false;
        } catch (TimeoutException hangs) {
            task.cancel(true);
            return false;
        }
    }

    /** Generated tests need no more of their framework than a temporary folder, and JUnit 4's `expected`. */
    private static Void run(ClassLoader loader, String test) throws ReflectiveOperationException, IOException {
        Class<?> type = loader.loadClass(test.substring(0, test.indexOf('#')));
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object instance = constructor.newInstance();
        for (Field field : type.getDeclaredFields()) {
            if (!field.getName().equals("temporaryFolder")) continue;
            field.setAccessible(true);
            if (field.getType() == Path.class) field.set(instance, Files.createTempDirectory("test"));
            else field.getType().getMethod("create").invoke(field.get(instance));
        }
        Method method = type.getDeclaredMethod(test.substring(test.indexOf('#') + 1));
        method.setAccessible(true);
        boolean mustThrow = method.getAnnotations()[0].toString().matches(".*expected=(?!org.junit.Test).*");
        try {
            method.invoke(instance);
        } catch (InvocationTargetException thrown) {
            if (mustThrow) return null;
            throw thrown;
        }
        if (mustThrow) throw new IllegalStateException("nothing was thrown");
        return null;
    }
}
