package fika.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A new private folder for plain files, removed with them. */
final class TemporaryFolder implements AutoCloseable {
    final Path path;

    TemporaryFolder() {
        try {
            path = Files.createTempDirectory("fika-plugin");
        } catch (IOException error) {
            throw new Failure("Could not make a temporary folder: " + error + ". Set java.io.tmpdir to a writable one");
        }
    }

    /** Windows keeps a file that a JVM still has open, which is no reason to fail a build. */
    @Override
    public void close() {
        File[] files = path.toFile().listFiles();
        for (int at = 0; files != null && at < files.length; at++) files[at].delete();
        path.toFile().delete();
    }
}
