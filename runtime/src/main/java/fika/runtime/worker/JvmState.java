package fika.runtime.worker;

import fika.runtime.probes.Guards;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.WeakHashMap;

/** The state of the JVM that a new class loader does not renew: streams, properties, defaults and threads. */
final class JvmState {
    private static final int MOST_OUTPUT = 1 << 16;
    private static final int MOST_THREADS = 200;
    private static final long PATIENCE_NANOS = 100_000_000;

    /** Of the requests, and so of all that they start. */
    final ThreadGroup threads = new ThreadGroup("main");

    private final ByteArrayOutputStream output = new ByteArrayOutputStream() {
        @Override
        public synchronized void write(int value) {
            if (count < MOST_OUTPUT) super.write(value);
        }

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            super.write(bytes, start, Math.min(length, MOST_OUTPUT - count));
        }
    };
    private final PrintStream console = new PrintStream(output, true, "UTF-8") {
        @Override
        public void close() {
            flush();
        }
    };
    private final Locale locale = Locale.getDefault();
    private final Set<Thread> survivors = Collections.newSetFromMap(new WeakHashMap<Thread, Boolean>());
    private Properties properties;
    private volatile boolean spoiled;

    JvmState() throws IOException {
        restoreStreams();
    }

    /** Takes the present system properties as those to restore. */
    void keepProperties() {
        properties = (Properties) System.getProperties().clone();
    }

    void restoreStreams() {
        System.setOut(console);
        System.setErr(console);
        System.setIn(new ByteArrayInputStream(new byte[0]));
    }

    void restore() {
        stopThreads();
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler(null);
        output.reset();
    }

    String takeOutput() {
        synchronized (output) {
            String text = new String(output.toByteArray(), StandardCharsets.UTF_8);
            output.reset();
            return text;
        }
    }

    void spoil() {
        spoiled = true;
    }

    boolean isSpoiled() {
        return spoiled || threads.activeCount() > MOST_THREADS;
    }

    /** An idle thread of a pool may stay. One that keeps running spoils the JVM. */
    synchronized void stopThreads() {
        Thread[] all = new Thread[threads.activeCount() + 1];
        int count = 0;
        for (int at = 0, found = threads.enumerate(all); at < found; at++) {
            if (all[at] != Thread.currentThread() && survivors.add(all[at])) all[count++] = all[at];
        }
        if (count == 0) return;

        boolean wasStopping = Guards.stopping;
        Guards.stopping = true;
        long end = System.nanoTime() + PATIENCE_NANOS;
        try {
            for (int at = 0; at < count; at++) all[at].interrupt();
            for (int at = 0; at < count; at++) {
                while (isBusy(all[at]) && System.nanoTime() < end) Thread.yield();
                if (isBusy(all[at])) spoil();
            }
        } catch (RuntimeException | Guards.Stop fromASubclassOfThread) {
            spoil();
        }
        Guards.stopping = wasStopping;
    }

    private static boolean isBusy(Thread thread) {
        return thread.isAlive() && (thread.getState() == Thread.State.RUNNABLE || thread.isInterrupted());
    }
}
