package fika.maven.plugin;

import fika.plugin.Console;
import fika.plugin.Executable;
import fika.plugin.Failure;
import fika.plugin.Recorder;
import fika.plugin.Release;
import java.io.File;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** What both goals need. */
abstract class FikaMojo extends AbstractMojo {
    /** Neither records the tests nor applies the gate. */
    @Parameter(property = "fika.skip")
    boolean skip;

    /** The executable to run, in place of that in the repository. A relative path starts where Maven was started. */
    @Parameter(property = "fika.executable")
    String executable;

    @Parameter(defaultValue = "${session}", readonly = true)
    MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true)
    MavenProject project;

    @Inject
    RepositorySystem repositories;

    @Inject
    ProjectDependenciesResolver resolver;

    @Override
    public final void execute() throws MojoFailureException {
        try {
            run(RecordedBuild.of(session));
        } catch (Failure failure) {
            throw new MojoFailureException(failure.getMessage());
        }
    }

    abstract void run(RecordedBuild build);

    final Recorder recorderOf(RecordedBuild build) {
        return build.recorder(this::findExecutable, resolver);
    }

    final Console console() {
        return new Console(getLog()::info, getLog()::warn);
    }

    private Executable findExecutable() {
        if (executable != null) {
            return new Executable(new File(session.getExecutionRootDirectory())
                    .toPath()
                    .resolve(executable)
                    .toFile());
        }
        Release release = new Release();
        Artifact artifact = new DefaultArtifact(
                release.group, release.name, release.classifier, Release.EXTENSION, release.version);
        ArtifactRequest request = new ArtifactRequest(artifact, project.getRemotePluginRepositories(), null);
        try {
            return new Executable(repositories
                    .resolveArtifact(session.getRepositorySession(), request)
                    .getArtifact()
                    .getFile());
        } catch (ArtifactResolutionException error) {
            throw new Failure(error.getMessage() + ". Install it, or name an executable with -Dfika.executable=FILE");
        }
    }
}
