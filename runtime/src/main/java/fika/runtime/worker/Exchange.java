package fika.runtime.worker;

import fika.runtime.probes.Guards;
import fika.runtime.protocol.Channel;
import fika.runtime.protocol.WireWriter;

/**
 * What a handler works with. A request is a row of steps, each with its own deadline, and each ends when the handler
 * sends a part. So a handler that sends one part for each candidate tells the C++ side which one crashed or hung.
 */
public final class Exchange {
    private final Channel channel;
    private final Watchdog watchdog;
    private final Environment environment;
    private final JvmState state;

    Exchange(Channel channel, Watchdog watchdog, Environment environment, JvmState state) {
        this.channel = channel;
        this.watchdog = watchdog;
        this.environment = environment;
        this.state = state;
    }

    public Environment environment() {
        return environment;
    }

    /** Sends a part at once, and starts the next step. */
    public void send(WireWriter part) {
        channel.send(Channel.Message.PART, part);
        endStep();
    }

    /**
     * Whether this step is past its deadline. From then on guards throw {@link Guards.Stop} and the thread is
     * interrupted, again and again. Ask this rather than look at what was thrown, which the code may have caught.
     */
    public boolean expired() {
        return watchdog.expired();
    }

    /** Has each step of this request expire once none of its threads has been runnable for so long in all. */
    public void limitIdling(long millis) {
        watchdog.limitIdling(millis);
    }

    /** Whether a guard has turned {@code System.exit} into a {@link Guards.Exit} during this step. */
    public boolean exited() {
        return Guards.exit != null;
    }

    /** What was printed since this was last asked, up to 64 KiB. */
    public String takeOutput() {
        return state.takeOutput();
    }

    /** Has the next request start a new JVM. Call it after an {@code OutOfMemoryError}. */
    public void retire() {
        state.spoil();
    }

    void endStep() {
        // Code that was cut short leaves its classes half initialised, and perhaps its threads running.
        if (expired() || exited()) {
            state.stopThreads();
            environment.discardProject();
        }
        watchdog.nextStep();
    }
}
