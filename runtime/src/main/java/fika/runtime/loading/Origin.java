package fika.runtime.loading;

/** Where a class that runs came from. */
public enum Origin {
    /** The project's tests, and the classes that came with a request. */
    TEST,
    PROJECT,
    DEPENDENCY,
    PLATFORM,
    /** The worker's own, and all that is made at run time. */
    OTHER
}
