package fika.runtime.loading;

import fika.runtime.protocol.WireReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.HashMap;
import java.util.Map;

/** The instrumented classes of an environment, each read from its file when it is first loaded. */
public final class InstrumentedClasses {
    private final RandomAccessFile file;
    private final Map<String, long[]> extents = new HashMap<>();

    /** The classes lie one after another, from the present position of the file. */
    public InstrumentedClasses(RandomAccessFile file, WireReader index) throws IOException {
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
