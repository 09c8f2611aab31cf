package fika.worker;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Adds to the constant pool of a class file. Each method returns the index of what it added. */
final class PoolWriter {
    private static final int UTF8 = 1, CLASS = 7, FIELD = 9, METHOD = 10, NAME_AND_TYPE = 12;

    private final Out entries = new Out();
    private int count;

    /** {@code count} is the first free index, which is 1 in a new pool. */
    PoolWriter(int count) {
        this.count = count;
    }

    int count() {
        return count;
    }

    Out entries() {
        return entries;
    }

    int text(String value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new DataOutputStream(bytes).writeUTF(value);
        } catch (IOException tooLong) {
            throw new UncheckedIOException(tooLong);
        }
        entries.u8(UTF8);
        for (byte next : bytes.toByteArray()) entries.u8(next);
        return count++;
    }

    int type(String name) {
        int text = text(name);
        entries.u8(CLASS).u16(text);
        return count++;
    }

    int type(Class<?> type) {
        return type(type.getName().replace('.', '/'));
    }

    int member(int owner, String name, String descriptor) {
        int signature = pair(NAME_AND_TYPE, text(name), text(descriptor));
        return pair(descriptor.startsWith("(") ? METHOD : FIELD, owner, signature);
    }

    private int pair(int tag, int first, int second) {
        entries.u8(tag).u16(first).u16(second);
        return count++;
    }
}
