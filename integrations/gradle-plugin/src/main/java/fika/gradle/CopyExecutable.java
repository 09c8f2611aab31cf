package fika.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Gradle's own cache may be read-only, and keeps no permissions. */
@DisableCachingByDefault(because = "It only copies a file")
public abstract class CopyExecutable extends DefaultTask {
    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public abstract ConfigurableFileCollection getSource();

    @OutputFile
    public abstract RegularFileProperty getTarget();

    @TaskAction
    public void copy() throws IOException {
        File source = getSource().getSingleFile();
        if (!source.isFile()) throw new GradleException(source + " is no file. Check the plugin's option `executable`");
        Files.copy(source.toPath(), getTarget().get().getAsFile().toPath(), StandardCopyOption.REPLACE_EXISTING);
    }
}
