package fika.maven;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.project.MavenProject;

/** Notes which text the classes of a module were compiled from, in the format that docs/builds.md defines. */
final class CompiledSources {
    private final Path folder;
    private final Build build;
    private final long start;

    private CompiledSources(MavenSession session, MavenProject project) {
        folder = project.getBasedir().toPath();
        build = project.getBuild();
        start = session.getStartTime().getTime();
    }

    static void write(MavenSession session, MavenProject project) throws IOException {
        // A compiler that failed may have written some classes and not others.
        if (session.getResult().getExceptions().toString().contains("ompilation")) {
            return;
        }
        CompiledSources record = new CompiledSources(session, project);
        record.write("main", record.build.getOutputDirectory(), project.getCompileSourceRoots());
        record.write("test", record.build.getTestOutputDirectory(), project.getTestCompileSourceRoots());
    }

    /** The same on every system, whatever git does to the ends of lines. */
    static int checksum(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1)
                .replace("\r", "")
                .hashCode();
    }

    private void write(String name, String output, List<String> roots) throws IOException {
        Path classes = folder.resolve(output);
        boolean compilerRan = false;
        int sum = 0;
        for (Path file : filesBelow(classes, "[^-]*\\.class")) {
            compilerRan |= isNew(file);
            sum += checksum(file);
        }
        if (!compilerRan) {
            return;
        }
        List<String> lines = new ArrayList<>();
        lines.add("# classes: " + sum + " " + folder.relativize(classes));
        for (String root : roots) {
            for (Path file : filesBelow(folder.resolve(root), ".*\\.(java|kt|groovy|scala)")) {
                // One that was saved during the build may have been compiled before that.
                if (!isNew(file)) {
                    lines.add(checksum(file) + " " + folder.relativize(file));
                }
            }
        }
        Path record = folder.resolve(build.getDirectory()).resolve("fika-sources/" + name + ".txt");
        Files.createDirectories(record.getParent());
        Files.write(record, lines);
    }

    private boolean isNew(Path file) throws IOException {
        return Files.getLastModifiedTime(file).toMillis() >= start;
    }

    private static List<Path> filesBelow(Path root, String pattern) throws IOException {
        if (!Files.isDirectory(root)) {
            return Collections.emptyList();
        }
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> root.relativize(file).toString().matches(pattern) && Files.isRegularFile(file))
                    .sorted()
                    .collect(Collectors.toList());
        }
    }
}
