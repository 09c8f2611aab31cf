package fika.runtime.protocol;

/** A problem with the user's set-up, which ends the whole run with the C++ side's error of this name. */
public final class InputError extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final String location;
    public final String remedy;

    public InputError(String location, String cause, String remedy) {
        super(cause);
        this.location = location;
        this.remedy = remedy;
    }
}
