package fika.runtime.worker;

import fika.runtime.probes.Guards;
import fika.runtime.protocol.Channel;
import fika.runtime.protocol.WireWriter;
import java.io.IOException;
import java.io.RandomAccessFile;

/** Holds each step to its deadline: first by guards and interrupts, then by ending the JVM. */
final class Watchdog extends Thread {
    private static final long TICK_MILLIS = 10;
    private static final long CPU_GRACE_MILLIS = 500;
    private static final long WALL_GRACE_MILLIS = 3000;

    private final Channel channel;
    private final RandomAccessFile statistics = Channel.HAS_PROC ? new RandomAccessFile("/proc/self/stat", "r") : null;
    private final byte[] line = new byte[1024];

    private Thread watched;
    private long cpuAllowed;
    private long wallAllowed;
    private long idlingAllowed;
    private long idled;
    /** A step's clocks are first read at its first tick, so a short step costs no system call. */
    private boolean timed;

    private long cpuEnd;
    private long wallEnd;
    private volatile boolean expired;

    Watchdog(Channel channel) throws IOException {
        super("fika-watchdog");
        this.channel = channel;
        setDaemon(true);
    }

    synchronized void watch(Thread thread, long cpuMillis, long wallMillis) {
        watched = thread;
        cpuAllowed = cpuMillis;
        wallAllowed = wallMillis;
        idlingAllowed = Long.MAX_VALUE;
        nextStep();
        notifyAll();
    }

    synchronized void limitIdling(long millis) {
        idlingAllowed = millis;
    }

    synchronized void nextStep() {
        idled = 0;
        timed = false;
        expired = false;
        Guards.stopping = false;
        Guards.exit = null;
        Thread.interrupted();
    }

    synchronized void rest() {
        watched = null;
        nextStep();
    }

    boolean expired() {
        return expired;
    }

    @Override
    public synchronized void run() {
        while (true) {
            try {
                wait(watched == null ? 0 : TICK_MILLIS);
                if (watched != null) tick();
            } catch (InterruptedException | IOException | OutOfMemoryError passing) {
                continue;
            }
        }
    }

    private void tick() throws IOException {
        long cpu = cpuMillis();
        long wall = System.nanoTime() / 1_000_000;
        if (!expired && idlingAllowed < wallAllowed && isIdle()) idled += TICK_MILLIS;
        if (!timed) {
            timed = true;
            cpuEnd = cpu + cpuAllowed;
            wallEnd = wall + wallAllowed;
        } else if (cpu > cpuEnd || wall > wallEnd || !expired && idled > idlingAllowed) {
            if (expired) channel.sendLast(Channel.Message.TIMED_OUT, new WireWriter());
            expired = true;
            cpuEnd = cpu + CPU_GRACE_MILLIS;
            wallEnd = wall + WALL_GRACE_MILLIS;
        }
        if (expired) {
            Guards.stopping = true;
            watched.interrupt();
        }
    }

    private boolean isIdle() {
        ThreadGroup group = watched.getThreadGroup();
        if (group == null || watched.getState() == State.RUNNABLE) return false;
        Thread[] all = new Thread[group.activeCount()];
        for (int at = group.enumerate(all) - 1; at >= 0; at--) {
            if (all[at].getState() == State.RUNNABLE) return false;
        }
        return true;
    }

    /** The sum of utime and stime, which are the 12th and 13th fields after the name, in hundredths of a second. */
    private long cpuMillis() throws IOException {
        if (statistics == null) return 0;
        statistics.seek(0);
        int at = statistics.read(line);
        while (line[at - 1] != ')') at--;
        long sum = 0;
        long number = 0;
        for (int field = 0; field <= 13; at++) {
            if (line[at] != ' ') {
                number = 10 * number + line[at] - '0';
                continue;
            }
            if (field++ >= 12) sum += number;
            number = 0;
        }
        return 10 * sum;
    }
}
