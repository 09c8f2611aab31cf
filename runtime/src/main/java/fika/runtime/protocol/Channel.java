package fika.runtime.protocol;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/** The pipes to the C++ side. They are not the standard streams, which belong to the code that runs. */
public final class Channel {
    /** Mirrors {@code worker::Message::Kind}. */
    public enum Message {
        READY,
        PART,
        DONE,
        RETIRED,
        REFUSED,
        TIMED_OUT,
        FAILED
    }

    /** Outside Linux a worker runs only javac, so the standard streams are free after all. */
    public static final boolean HAS_PROC = !Boolean.getBoolean("fika.portable");

    private final DataInputStream requests;
    private final FileOutputStream replies;

    public Channel() throws IOException {
        requests = new DataInputStream(new BufferedInputStream(
                HAS_PROC ? new FileInputStream("/proc/self/fd/3") : new FileInputStream(FileDescriptor.in)));
        replies = HAS_PROC ? new FileOutputStream("/proc/self/fd/4") : new FileOutputStream(FileDescriptor.out);
    }

    /** Null once there will be no more. */
    public WireReader receive() throws IOException {
        try {
            byte[] request = new byte[requests.readInt()];
            requests.readFully(request);
            return new WireReader(request);
        } catch (EOFException end) {
            return null;
        }
    }

    public synchronized void send(Message message, WireWriter content) {
        try {
            replies.write(new WireWriter()
                    .u8(message.ordinal())
                    .count(content.size())
                    .append(content)
                    .toByteArray());
        } catch (IOException nobodyListens) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Shutdown hooks are not run: they are the project's code, and could hang. */
    public void sendLast(Message message, WireWriter content) {
        try {
            send(message, content);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
