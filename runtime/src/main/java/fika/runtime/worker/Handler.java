package fika.runtime.worker;

import fika.runtime.protocol.WireReader;

/** One kind of request. A JVM makes one of each, so its fields last between requests. */
public interface Handler {
    /** Runs on a new thread. All that escapes, but an {@link InputError}, counts as a crash and ends the JVM. */
    void handle(WireReader request, Exchange exchange) throws Exception;
}
