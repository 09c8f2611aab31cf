package fika.runtime.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes what {@code worker::Reader} reads. */
public final class WireWriter {
    private static final int MOST_CAUSES = 32;
    private static final int LONGEST_MESSAGE = 1 << 20;
    private static final int LONGEST_BRIEF_MESSAGE = 200;

    private byte[] bytes = new byte[256];
    private int size;

    public WireWriter u8(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
        return this;
    }

    public WireWriter u32(int value) {
        return u8(value >> 24).u8(value >> 16).u8(value >> 8).u8(value);
    }

    public WireWriter u64(long value) {
        return u32((int) (value >> 32)).u32((int) value);
    }

    public WireWriter flag(boolean value) {
        return u8(value ? 1 : 0);
    }

    public WireWriter count(int value) {
        return u32(value);
    }

    public WireWriter bytes(byte[] value) {
        return count(value.length).raw(value, value.length);
    }

    /** All that {@code other} holds, without a length. */
    public WireWriter append(WireWriter other) {
        return raw(other.bytes, other.size);
    }

    /** Unlike the JDK's encoder, this keeps a lone surrogate. */
    public WireWriter text(String value) {
        int start = count(0).size;
        for (int at = 0; at < value.length(); ) {
            int point = value.codePointAt(at);
            at += Character.charCount(point);
            int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
            u8(following == 0 ? point : 0xFF80 >> following | point >> 6 * following);
            while (following-- > 0) u8(0x80 | point >> 6 * following & 0x3F);
        }
        int end = size;
        size = start - Integer.BYTES;
        count(end - start).size = end;
        return this;
    }

    /** A {@code worker::Failure}. It is empty for null. */
    public WireWriter thrown(Throwable thrown) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable next = thrown; next != null && chain.size() < MOST_CAUSES; next = causeOf(next)) {
            if (holds(chain, next)) break;
            chain.add(next);
        }
        count(chain.size());
        for (Throwable link : chain) heading(link, LONGEST_MESSAGE).frames(framesOf(link));
        return this;
    }

    /** The same without causes and frames, and with only the start of the message. {@code thrown} is not null. */
    public WireWriter thrownBriefly(Throwable thrown) {
        return count(1).heading(thrown, LONGEST_BRIEF_MESSAGE).count(0);
    }

    /** A list of {@code worker::StackFrame}. */
    public WireWriter frames(List<StackTraceElement> frames) {
        count(frames.size());
        for (StackTraceElement frame : frames) {
            text(frame.getClassName()).text(frame.getMethodName());
            text(frame.getFileName() == null ? "" : frame.getFileName()).u32(Math.max(0, frame.getLineNumber()));
        }
        return this;
    }

    public int size() {
        return size;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Whether the frame is of this runtime, and so is to be left out of what is reported. */
    public static boolean isOwn(StackTraceElement frame) {
        return frame.getClassName().startsWith("fika.runtime.");
    }

    private WireWriter heading(Throwable thrown, int longestMessage) {
        String message = messageOf(thrown);
        text(thrown.getClass().getName()).flag(message != null);
        if (message != null) text(message.substring(0, Math.min(message.length(), longestMessage)));
        return flag(thrown instanceof AssertionError);
    }

    private WireWriter raw(byte[] value, int length) {
        reserve(length);
        System.arraycopy(value, 0, bytes, size, length);
        size += length;
        return this;
    }

    private void reserve(int more) {
        if (size + more > bytes.length) bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * size));
    }

    private static boolean holds(List<Throwable> chain, Throwable link) {
        for (Throwable earlier : chain) {
            if (earlier == link) return true;
        }
        return false;
    }

    // An exception is the project's code too, so each of its methods may throw.

    private static Throwable causeOf(Throwable thrown) {
        try {
            return thrown.getCause();
        } catch (Throwable broken) {
            return null;
        }
    }

    private static String messageOf(Throwable thrown) {
        try {
            return thrown.getMessage();
        } catch (Throwable broken) {
            return null;
        }
    }

    /** Without the probes and guards, which the program as it was written does not have. */
    private static List<StackTraceElement> framesOf(Throwable thrown) {
        List<StackTraceElement> frames = new ArrayList<>();
        try {
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if (!frames.isEmpty() || !isOwn(frame)) frames.add(frame);
            }
        } catch (Throwable broken) {
            frames.clear();
        }
        return frames;
    }
}
