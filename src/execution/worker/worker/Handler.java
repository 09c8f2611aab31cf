package fika.worker;

/**
 * One kind of request. The C++ side names it by its simple name, and it needs a constructor without parameters. A JVM
 * makes one of each, so its fields last between requests.
 */
interface Handler {
    /** Runs on a new thread. All that escapes, but a {@link Refusal}, counts as a crash and ends the JVM. */
    void handle(In request, Exchange exchange) throws Exception;
}
