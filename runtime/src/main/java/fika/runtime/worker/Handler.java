package fika.runtime.worker;

import fika.runtime.protocol.WireReader;

/** One kind of request. A JVM makes one of each, so its fields last between requests. */
public interface Handler {
    /** Runs on a new thread. Whatever it throws ends the JVM, and is a crash unless it is an {@code InputError}. */
    void handle(WireReader request, Exchange exchange) throws Exception;
}
