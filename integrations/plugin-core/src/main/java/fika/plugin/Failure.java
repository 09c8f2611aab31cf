package fika.plugin;

/** Fails the build. Its message is for the user. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Failure(String message) {
        super(message);
    }
}
