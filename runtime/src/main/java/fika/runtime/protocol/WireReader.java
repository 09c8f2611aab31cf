package fika.runtime.protocol;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what {@code worker::Writer} writes. */
public final class WireReader {
    private final ByteBuffer buffer;

    public WireReader(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes);
    }

    public int u8() {
        return buffer.get() & 0xFF;
    }

    public int u32() {
        return buffer.getInt();
    }

    public long u64() {
        return buffer.getLong();
    }

    public boolean flag() {
        return u8() != 0;
    }

    public int count() {
        return u32();
    }

    public boolean atEnd() {
        return !buffer.hasRemaining();
    }

    public byte[] bytes() {
        byte[] bytes = new byte[count()];
        buffer.get(bytes);
        return bytes;
    }

    /** Unlike the JDK's decoder, this keeps a lone surrogate. */
    public String text() {
        byte[] bytes = bytes();
        StringBuilder text = new StringBuilder(bytes.length);
        for (int at = 0; at < bytes.length; ) {
            int lead = bytes[at++] & 0xFF;
            int following = lead < 0xC0 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
            int point = following == 0 ? lead : lead & 0x3F >> following;
            for (; following > 0 && at < bytes.length && (bytes[at] & 0xC0) == 0x80; following--) {
                point = point << 6 | bytes[at++] & 0x3F;
            }
            text.appendCodePoint(following == 0 && Character.isValidCodePoint(point) ? point : 0xFFFD);
        }
        return text.toString();
    }

    public List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (int left = count(); left > 0; left--) texts.add(text());
        return texts;
    }

    /** By binary name, like {@code com.foo.Bar$Inner}. */
    public Map<String, byte[]> classes() {
        Map<String, byte[]> classes = new LinkedHashMap<>();
        for (int left = count(); left > 0; left--) classes.put(text().replace('/', '.'), bytes());
        return classes;
    }
}
