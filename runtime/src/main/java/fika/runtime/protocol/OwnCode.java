package fika.runtime.protocol;

/** Tells this runtime's classes from the user's, so that their frames can be left out of what is reported. */
public final class OwnCode {
    private OwnCode() {}

    public static boolean includes(String className) {
        return className.startsWith("fika.runtime.");
    }
}
