package fika.worker;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Set;

/** Puts a call of {@link Tripwire#trip} at the start of each {@link Point} in one class of the JDK. */
final class Patcher {
    private static final int NOP = 0x00, ACONST_NULL = 0x01, ICONST_0 = 0x03, BIPUSH = 0x10, ILOAD = 0x15, ALOAD = 0x19,
            INVOKESTATIC = 0xB8;
    private static final int OBJECT = 7, UNINITIALISED = 8;
    /** A multiple of four, so that the padding of each switch stays right. */
    private static final int ADDED = 12;
    /** By the tag of a constant, the bytes that follow it. */
    static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final String name;
    private final ByteBuffer in;
    private final Out out = new Out();
    private String[] texts;

    Patcher(String name, byte[] bytes) {
        this.name = name;
        in = ByteBuffer.wrap(bytes);
    }

    static Set<String> classNames() {
        Set<String> names = new LinkedHashSet<>();
        for (Point point : Point.values()) names.add(point.owner);
        return names;
    }

    byte[] patched() {
        long magicAndVersion = in.getLong();
        PoolWriter pool = new PoolWriter(copyConstants());
        int trip = pool.member(pool.type("fika/worker/Tripwire"), "trip", "(ILjava/lang/Object;Ljava/lang/Object;I)V");
        out.append(pool.entries());
        copy(6);
        copy(2 * copyNumber());
        for (int table = 0; table < 2; table++) {
            for (int left = copyNumber(); left > 0; left--) copyMember(trip);
        }
        copy(in.remaining());
        return new Out().u64(magicAndVersion).u16(pool.count()).append(out).toByteArray();
    }

    private int copyConstants() {
        texts = new String[in.getChar()];
        for (int at = 1; at < texts.length; at++) {
            int tag = in.get();
            out.u8(tag);
            int size = tag == 1 ? copyNumber() : SIZES[tag];
            if (tag == 1) texts[at] = new String(in.array(), in.position(), size, StandardCharsets.ISO_8859_1);
            copy(size);
            if (SIZES[tag] == 8) at++;
        }
        return texts.length;
    }

    private void copyMember(int trip) {
        copy(2);
        Point point = Point.of(name, texts[copyNumber()], texts[copyNumber()]);
        for (int left = copyNumber(); left > 0; left--) {
            boolean isCode = texts[copyNumber()].equals("Code");
            byte[] content = new byte[in.getInt()];
            in.get(content);
            out.bytes(point != null && isCode ? patchedCode(ByteBuffer.wrap(content), point, trip) : content);
        }
    }

    /** Of its attributes, only the stack map is kept. */
    private byte[] patchedCode(ByteBuffer code, Point point, int trip) {
        Out result = new Out().u16(Math.max(4, code.getChar())).u16(code.getChar());
        int length = code.getInt();
        result.u32(ADDED + length).u8(BIPUSH).u8(point.ordinal());
        for (int slot : new int[] {point.first, point.second}) {
            result.u16(slot == Point.NONE ? ACONST_NULL << 8 | NOP : ALOAD << 8 | slot);
        }
        result.u16(point.flags == Point.NONE ? ICONST_0 << 8 | NOP : ILOAD << 8 | point.flags);
        result.u8(INVOKESTATIC).u16(trip).u8(NOP);
        while (length-- > 0) result.u8(code.get());
        int handlers = code.getChar();
        result.u16(handlers);
        for (int at = 0; at < 4 * handlers; at++) result.u16(code.getChar() + (at % 4 == 3 ? 0 : ADDED));
        for (int left = code.getChar(); left > 0; left--) {
            int attribute = code.getChar();
            byte[] content = new byte[code.getInt()];
            code.get(content);
            if (!texts[attribute].equals("StackMapTable")) continue;
            return result.u16(1).u16(attribute).bytes(shiftedFrames(ByteBuffer.wrap(content))).toByteArray();
        }
        return result.u16(0).toByteArray();
    }

    /** A frame's offset counts from the frame before it, so a new one at the last added byte moves them all. */
    private static byte[] shiftedFrames(ByteBuffer frames) {
        int count = frames.getChar();
        for (int left = count; left > 0; left--) {
            int kind = frames.get() & 0xFF;
            if (kind >= 247) frames.getChar();
            if (kind == 255) shiftTypes(frames, frames.getChar());
            shiftTypes(frames, kind == 255 ? frames.getChar() : kind > 251 ? kind - 251 : kind >= 64 && kind <= 247 ? 1 : 0);
        }
        Out result = new Out().u16(count + 1).u8(ADDED - 1);
        for (int at = 2; at < frames.limit(); at++) result.u8(frames.get(at));
        return result.toByteArray();
    }

    /** The type of an object that is not yet constructed holds the offset of its {@code new}. */
    private static void shiftTypes(ByteBuffer frames, int count) {
        for (int left = count; left > 0; left--) {
            int tag = frames.get();
            if (tag == UNINITIALISED) frames.putChar((char) (frames.getChar(frames.position()) + ADDED));
            if (tag == OBJECT) frames.getChar();
        }
    }

    private int copyNumber() {
        int value = in.getChar();
        out.u16(value);
        return value;
    }

    private void copy(int count) {
        while (count-- > 0) out.u8(in.get());
    }
}
