package fika.runtime.worker;

import fika.runtime.protocol.Channel;
import fika.runtime.protocol.InputError;
import fika.runtime.protocol.WireReader;
import fika.runtime.protocol.WireWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Serves requests, one at a time, until its input ends. The classes that every JVM loads use no lambdas, since the
 * first one costs as much time as the rest of start-up.
 */
public abstract class Worker {
    private final Channel channel = new Channel();
    private final JvmState state = new JvmState();
    private final Watchdog watchdog = new Watchdog(channel);
    private final Map<String, Handler> handlers = new HashMap<>();
    private final Environment environment;
    /** Given up to report that the heap is full. */
    private byte[] reserve = new byte[1 << 18];

    protected Worker(String environmentFile) throws IOException {
        environment = new Environment(environmentFile, state);
    }

    /** Called once for each name in a JVM. */
    protected abstract Handler newHandler(String name);

    protected final void serve() {
        try {
            watchdog.start();
            channel.send(Channel.Message.READY, new WireWriter());
            for (WireReader request = channel.receive(); request != null; request = channel.receive()) answer(request);
        } catch (Throwable error) {
            fail(error);
        }
        Runtime.getRuntime().halt(0);
    }

    private void answer(WireReader request) {
        String name = request.text();
        if (!handlers.containsKey(name)) handlers.put(name, newHandler(name));
        Handler handler = handlers.get(name);
        long cpuMillis = request.u64();
        long wallMillis = request.u64();
        Exchange exchange = new Exchange(channel, watchdog, environment, state);
        // A new thread leaves no thread-local value behind, to be seen by the next request or to pin a loader.
        Thread thread = new Thread(state.threads, "main") {
            @Override
            public void run() {
                try {
                    handler.handle(request, exchange);
                } catch (Throwable error) {
                    fail(error);
                }
            }
        };
        watchdog.watch(thread, cpuMillis, wallMillis);
        thread.start();
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException byTheCodeThatRuns) {
                continue;
            }
        }
        exchange.endStep();
        watchdog.rest();
        channel.send(state.isSpoiled() ? Channel.Message.RETIRED : Channel.Message.DONE, new WireWriter());
    }

    private void fail(Throwable error) {
        reserve = null;
        try {
            if (error instanceof InputError) {
                InputError refusal = (InputError) error;
                WireWriter content = new WireWriter()
                        .text(refusal.location)
                        .text(refusal.getMessage())
                        .text(refusal.remedy);
                channel.send(Channel.Message.REFUSED, content);
            } else if (watchdog.expired()) {
                channel.send(Channel.Message.TIMED_OUT, new WireWriter());
            } else {
                channel.send(Channel.Message.FAILED, new WireWriter().thrown(error));
            }
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
