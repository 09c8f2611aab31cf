package fika.worker;

import java.lang.instrument.ClassFileTransformer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;

/** Has classes read {@link ShiftedClock}. Only the constant pool changes: a reference gets another owner. */
final class ClockPatcher implements ClassFileTransformer {
    /** Those that hand the time on. The others that read it wait for it, and must see the real one. */
    static final List<String> IN_JDK = Arrays.asList("java/util/Date", "java/util/GregorianCalendar", "java/time/Clock",
            "java/time/Clock$SystemClock", "sun/util/locale/provider/CalendarProviderImpl", "java/util/zip/ZipOutputStream");

    private static final List<String> CLOCKS = Arrays.asList("java/lang/System.currentTimeMillis",
            "java/lang/System.nanoTime", "jdk/internal/misc/VM.getNanoTimeAdjustment");
    private static final int UTF8 = 1, METHOD = 10, POOL_COUNT = 8;

    private final Class<?> spaceLoader = SpaceLoader.class;

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> known, ProtectionDomain domain, byte[] bytes) {
        return spaceLoader.isInstance(loader) || IN_JDK.contains(name) ? patched(ByteBuffer.wrap(bytes.clone())) : null;
    }

    /** Null if it reads no clock. */
    private static byte[] patched(ByteBuffer file) {
        int[] starts = new int[file.getChar(POOL_COUNT)];
        int end = POOL_COUNT + 2;
        for (int index = 1; index < starts.length; index++) {
            int tag = file.get(end);
            starts[index] = end + 1;
            end += 1 + (tag == UTF8 ? 2 + file.getChar(end + 1) : Patcher.SIZES[tag]);
            if (Patcher.SIZES[tag] == 8) index++;
        }

        PoolWriter added = new PoolWriter(starts.length);
        int clock = added.type("fika/worker/ShiftedClock");
        boolean changed = false;
        for (int start : starts) {
            if (start == 0 || file.get(start - 1) != METHOD) continue;
            if (!CLOCKS.contains(nameAt(file, starts, start) + '.' + nameAt(file, starts, start + 2))) continue;
            file.putChar(start, (char) clock);
            changed = true;
        }
        if (!changed) return null;
        byte[] entries = added.entries().toByteArray();
        byte[] bytes = file.putChar(POOL_COUNT, (char) added.count()).array();
        return ByteBuffer.allocate(bytes.length + entries.length).put(bytes, 0, end).put(entries)
                .put(bytes, end, bytes.length - end).array();
    }

    /** Of the class, or the name and type, whose index stands at {@code position}. */
    private static String nameAt(ByteBuffer file, int[] starts, int position) {
        int text = starts[file.getChar(starts[file.getChar(position)])];
        return new String(file.array(), text + 2, file.getChar(text), StandardCharsets.ISO_8859_1);
    }
}
