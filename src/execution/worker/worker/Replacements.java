package fika.worker;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.HashMap;
import java.util.Map;

/** The instrumented classes of a space, each read from its file when it is first loaded. */
final class Replacements {
    private final RandomAccessFile file;
    private final Map<String, long[]> extents = new HashMap<>();

    /** The classes lie one after another, from the present position of the file. */
    Replacements(RandomAccessFile file, In index) throws IOException {
        this.file = file;
        long start = file.getFilePointer();
        for (int left = index.count(); left > 0; left--) {
            String name = index.text().replace('/', '.');
            int size = index.count();
            extents.put(name, new long[] {start, size});
            start += size;
        }
    }

    /** Null if the class is as it was. */
    synchronized byte[] find(String name) throws IOException {
        long[] extent = extents.get(name);
        if (extent == null) return null;
        byte[] bytes = new byte[(int) extent[1]];
        file.seek(extent[0]);
        file.readFully(bytes);
        return bytes;
    }
}
