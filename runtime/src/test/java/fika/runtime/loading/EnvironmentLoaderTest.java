package fika.runtime.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import fika.runtime.protocol.WireReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class EnvironmentLoaderTest implements Opcodes {
    @TempDir
    Path folder;

    @Test
    void aNewLoaderResetsStaticStateFromBytesAlreadyHeld() throws Exception {
        List<ClassPathPart> parts = partsWithCounter();
        Class<?> first = new EnvironmentLoader(parts, Collections.emptyMap(), null).loadClass("Counter");
        first.getField("count").setInt(null, 7);
        Files.delete(folder.resolve("Counter.class"));
        Field again = new EnvironmentLoader(parts, Collections.emptyMap(), null)
                .loadClass("Counter")
                .getField("count");
        assertEquals(0, again.getInt(null));
        assertEquals(Origin.PROJECT, EnvironmentLoader.originOf(first));
    }

    @Test
    void aClassWithoutBytesHidesItsNamesake() throws IOException {
        ClassLoader loader =
                new EnvironmentLoader(partsWithCounter(), Collections.singletonMap("Counter", new byte[0]), null);
        assertThrows(ClassNotFoundException.class, () -> loader.loadClass("Counter"));
    }

    private List<ClassPathPart> partsWithCounter() throws IOException {
        ClassWriter out = new ClassWriter(0);
        out.visit(V1_8, ACC_PUBLIC, "Counter", null, "java/lang/Object", null);
        out.visitField(ACC_PUBLIC | ACC_STATIC, "count", "I", null, null);
        Path file = Files.write(folder.resolve("Counter.class"), out.toByteArray());
        try (RandomAccessFile unused = new RandomAccessFile(file.toFile(), "r")) {
            InstrumentedClasses none = new InstrumentedClasses(unused, new WireReader(new byte[Integer.BYTES]));
            return Collections.singletonList(
                    new ClassPathPart(Origin.PROJECT, Collections.singletonList(folder.toString()), none));
        }
    }
}
