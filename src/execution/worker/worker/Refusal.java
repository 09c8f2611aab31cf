package fika.worker;

/** A problem with the user's surroundings, which ends the whole run as an {@code InputError}. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String location;
    final String remedy;

    Refusal(String location, String cause, String remedy) {
        super(cause);
        this.location = location;
        this.remedy = remedy;
    }
}
