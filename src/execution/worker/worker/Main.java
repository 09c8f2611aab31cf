package fika.worker;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Serves requests, one at a time, until its input ends. The classes that every JVM loads use no lambdas, since the
 * first one costs as much time as the rest of start-up.
 */
public final class Main {
    private static final String PACKAGE = "fika.worker.";

    private final Channel channel = new Channel();
    private final Surroundings surroundings = new Surroundings();
    private final Watchdog watchdog = new Watchdog(channel);
    private final Map<String, Handler> handlers = new HashMap<>();
    private final Space space;
    /** Given up to report that the heap is full. */
    private byte[] reserve = new byte[1 << 18];

    private Main(String spaceFile) throws IOException {
        space = new Space(spaceFile, surroundings);
    }

    public static void main(String[] arguments) throws IOException {
        new Main(arguments[0]).serve();
    }

    static boolean isOwn(String className) {
        return className.startsWith(PACKAGE);
    }

    private void serve() {
        try {
            watchdog.start();
            channel.send(Channel.Message.READY, new Out());
            for (In request = channel.receive(); request != null; request = channel.receive()) answer(request);
        } catch (Throwable error) {
            fail(error);
        }
        Runtime.getRuntime().halt(0);
    }

    private void answer(In request) throws ReflectiveOperationException {
        Handler handler = handler(request.text());
        long cpuMillis = request.u64();
        long wallMillis = request.u64();
        Exchange exchange = new Exchange(channel, watchdog, space, surroundings);
        // A new thread leaves no thread-local value behind, to be seen by the next request or to pin a loader.
        Thread thread = new Thread(surroundings.threads, "main") {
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
        channel.send(surroundings.isSpoiled() ? Channel.Message.RETIRED : Channel.Message.DONE, new Out());
    }

    private Handler handler(String name) throws ReflectiveOperationException {
        if (!handlers.containsKey(name)) {
            handlers.put(name, (Handler) Class.forName(PACKAGE + name).getDeclaredConstructor().newInstance());
        }
        return handlers.get(name);
    }

    private void fail(Throwable error) {
        reserve = null;
        try {
            if (error instanceof Refusal) {
                Refusal refusal = (Refusal) error;
                Out content = new Out().text(refusal.location).text(refusal.getMessage()).text(refusal.remedy);
                channel.send(Channel.Message.REFUSED, content);
            } else if (watchdog.expired()) {
                channel.send(Channel.Message.TIMED_OUT, new Out());
            } else {
                channel.send(Channel.Message.FAILED, new Out().thrown(error));
            }
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
