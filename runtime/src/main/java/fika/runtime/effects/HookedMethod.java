package fika.runtime.effects;

import static fika.runtime.instrument.HookInserter.NONE;

import fika.runtime.instrument.HookInserter;

/** Methods of the JDK, from 8 on, through which code changes the world, or comes to depend on it. */
enum HookedMethod {
    FILE_STREAM(Effect.WRITES, "java/io/FileOutputStream", "open", 1),
    RANDOM_ACCESS(Effect.WRITES, "java/io/RandomAccessFile", "open", 1, NONE, 2),
    FILE_CHANGE(
            Effect.WRITES,
            "java/io/File",
            "createNewFile setLastModified setReadOnly setWritable setReadable setExecutable",
            0),
    FILE_FOLDER(Effect.CREATES_IN, "java/io/File", "mkdir", 0),
    FILE_TEMPORARY(Effect.CREATES_IN, "java/io/File", "createTempFile", 2),
    FILE_DELETE(Effect.DELETES, "java/io/File", "delete deleteOnExit", 0),
    FILE_RENAME(Effect.WRITES, "java/io/File", "renameTo", 0, 1),
    PATH_OPEN(Effect.WRITES, "sun/nio/fs/UnixNativeDispatcher", "open", 0, NONE, 1),
    PATH_AT(Effect.WRITES_BY_HANDLE, "sun/nio/fs/UnixNativeDispatcher", "unlinkat renameat"),
    PATH_OPEN_AT(Effect.WRITES_BY_HANDLE, "sun/nio/fs/UnixNativeDispatcher", "openat", NONE, NONE, 2),
    PATH_FOLDER(Effect.CREATES_IN, "sun/nio/fs/UnixFileSystemProvider", "createDirectory", 1),
    PATH_DELETE(Effect.DELETES, "sun/nio/fs/UnixFileSystemProvider", "implDelete", 1),
    PATH_COPY(Effect.WRITES, "sun/nio/fs/UnixFileSystemProvider", "copy", 2),
    PATH_MOVE(Effect.WRITES, "sun/nio/fs/UnixFileSystemProvider", "move createLink createSymbolicLink", 1, 2),
    PATH_CHANGE(
            Effect.WRITES,
            "java/nio/file/Files",
            "setAttribute setLastModifiedTime setOwner setPosixFilePermissions",
            0),
    FILE_LIST(Effect.LISTS, "java/io/File", "list listFiles", 0),
    PATH_LIST(Effect.LISTS, "sun/nio/fs/UnixFileSystemProvider", "newDirectoryStream", 1),
    SOCKET(Effect.USES_NETWORK, "java/net/Socket", "connect bind"),
    SERVER(Effect.USES_NETWORK, "java/net/ServerSocket", "bind"),
    DATAGRAM(Effect.USES_NETWORK, "java/net/DatagramSocket", "bind send"),
    CHANNEL(Effect.USES_NETWORK, "sun/nio/ch/Net", "connect bind"),
    LOCAL_CHANNEL(Effect.USES_NETWORK, "sun/nio/ch/UnixDomainSockets", "connect bind"),
    PING(Effect.USES_NETWORK, "java/net/InetAddress", "isReachable"),
    LOOK_UP(Effect.LOOKS_UP, "java/net/InetAddress", "getAllByName0", 0),
    PROCESS(Effect.STARTS_PROCESS, "java/lang/ProcessImpl", "start"),
    DRAW(Effect.DRAWS, "java/util/Random", "next", NONE, NONE, 1),
    SECURE_DRAW(Effect.DRAWS, "java/security/SecureRandom", "next", NONE, NONE, 1),
    LOCAL_DRAW(Effect.DRAWS, "java/util/concurrent/ThreadLocalRandom", "nextInt nextDouble nextFloat nextBoolean"),
    SYSTEM_DEFAULT(
            Effect.SETS_DEFAULT, "java/lang/System", "setIn setOut setErr setProperty setProperties clearProperty"),
    DEFAULT_LOCALE(Effect.SETS_DEFAULT, "java/util/Locale", "setDefault"),
    DEFAULT_ZONE(Effect.SETS_DEFAULT, "java/util/TimeZone", "setDefault"),
    LOCAL_HOST(Effect.ASKS_MACHINE, "java/net/InetAddress", "getLocalHost"),
    INTERFACES(
            Effect.ASKS_MACHINE,
            "java/net/NetworkInterface",
            "getNetworkInterfaces networkInterfaces getByName getByIndex getByInetAddress"),
    FILE_SPACE(Effect.ASKS_MACHINE, "java/io/File", "getTotalSpace getFreeSpace getUsableSpace"),
    FILE_STORE(Effect.ASKS_MACHINE, "java/nio/file/Files", "getFileStore"),
    PROCESS_ID(Effect.ASKS_MACHINE, "java/lang/ProcessHandleImpl", "pid");

    enum Effect {
        WRITES,
        CREATES_IN,
        DELETES,
        WRITES_BY_HANDLE,
        USES_NETWORK,
        LOOKS_UP,
        STARTS_PROCESS,
        LISTS("lists a folder that is closed to it"),
        DRAWS("draws a random number"),
        SETS_DEFAULT("changes a default of the JVM"),
        ASKS_MACHINE("asks about the machine");

        /** Of an effect that does no harm, but makes a test's result unreliable. Null for the others. */
        final String objection;

        Effect() {
            this(null);
        }

        Effect(String objection) {
            this.objection = objection;
        }
    }

    final Effect effect;
    final String owner;
    final int first;
    final int second;
    final int flags;
    private final String names;

    /** {@code slots} are those of the arguments that hold a path, a second path, and the flags of an opening. */
    HookedMethod(Effect effect, String owner, String names, int... slots) {
        this.effect = effect;
        this.owner = owner;
        this.names = ' ' + names + ' ';
        first = slots.length > 0 ? slots[0] : NONE;
        second = slots.length > 1 ? slots[1] : NONE;
        flags = slots.length > 2 ? slots[2] : NONE;
    }

    /** The class with each of these methods hooked. */
    static byte[] insertInto(byte[] bytes) {
        return new HookInserter(bytes) {
            @Override
            protected int[] hookOf(String owner, String name, String descriptor) {
                HookedMethod method = of(owner, name, descriptor);
                return method == null ? null : new int[] {method.ordinal(), method.first, method.second, method.flags};
            }
        }.rewrite();
    }

    /** Null if the method is none of them. */
    static HookedMethod of(String owner, String name, String descriptor) {
        for (HookedMethod method : values()) {
            if (!method.owner.equals(owner) || !method.names.contains(' ' + name + ' ')) continue;
            return method != FILE_TEMPORARY || descriptor.contains("Ljava/io/File;)") ? method : null;
        }
        return null;
    }

    /** Whether a file that is opened with these flags can be changed. */
    boolean writes(int value) {
        int readWriteOfRandomAccess = 2;
        int writeOrCreateOfLinux = 1 | 2 | 0100;
        return flags == NONE || (value & (this == RANDOM_ACCESS ? readWriteOfRandomAccess : writeOrCreateOfLinux)) != 0;
    }
}
