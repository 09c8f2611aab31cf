package fika.maven.plugin;

import fika.maven.DescribeModules;
import fika.plugin.Console;
import fika.plugin.Executable;
import fika.plugin.Failure;
import fika.plugin.Gate;
import fika.plugin.Recorder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;

/** What the goals of all modules share in one run of Maven, which may build them side by side. */
final class RecordedBuild {
    private final MavenSession session;
    private final File top;
    private final Set<File> unverified = new HashSet<>();
    private CheckMojo checkOfTop;
    private Executable executable;
    private DescribeModules describer;
    private Recorder recorder;
    private boolean isSaved;

    private RecordedBuild(MavenSession session, MavenProject top) {
        this.session = session;
        this.top = top.getBasedir();
        session.getProjects().forEach(project -> unverified.add(project.getBasedir()));
    }

    /** {@code top} is the module whose options count. */
    static void begin(MavenSession session, MavenProject top) {
        session.getRepositorySession().getData().set(RecordedBuild.class, new RecordedBuild(session, top));
    }

    static RecordedBuild of(MavenSession session) {
        Object build = session.getRepositorySession().getData().get(RecordedBuild.class);
        if (build == null) throw new Failure("Add <extensions>true</extensions> to the declaration of this plugin");
        return (RecordedBuild) build;
    }

    static void end(MavenSession session, Console console) {
        Object build = session.getRepositorySession().getData().get(RecordedBuild.class);
        if (build != null) ((RecordedBuild) build).close(console);
    }

    /** The first module that comes to its tests starts it. */
    synchronized Recorder recorder(Supplier<Executable> finder, ProjectDependenciesResolver resolver) {
        if (recorder == null) {
            executable = finder.get();
            describer = new DescribeModules(resolver);
            recorder = new Recorder(executable, started(), command());
        }
        return recorder;
    }

    /** Null, but for the last module to get there. That one is given the goal which has the options of the build. */
    synchronized CheckMojo reachVerify(MavenProject project, CheckMojo check) {
        if (project.getBasedir().equals(top)) checkOfTop = check;
        return unverified.remove(project.getBasedir()) && unverified.isEmpty() ? checkOfTop : null;
    }

    synchronized void judge(Gate.Options options, Console console) {
        if (!save(console)) {
            if (TestJvms.areAllSkipped(session)) {
                Gate.warnNotApplied(console, "the tests are skipped");
                return;
            }
            console.warn("No test was recorded. Those that run with forkCount=0 need `fika-api-finder record`");
        }
        File root = recorder.root();
        new Gate(executable, root, new File(root, "target/fika"), options, console).apply(isPartial(root));
    }

    private boolean save(Console console) {
        isSaved = true;
        describer.afterSessionEnd(session);
        return recorder.finish(session.getResult().hasExceptions(), console);
    }

    private synchronized void close(Console console) {
        if (recorder == null) return;
        try {
            if (!isSaved) save(console);
        } finally {
            recorder.close();
        }
    }

    private boolean isPartial(File root) {
        return picksModules() || !isSameFolder(root, started());
    }

    private File started() {
        return session.getRequest().getPom().getAbsoluteFile().getParentFile();
    }

    private boolean picksModules() {
        return session.getProjects().size() < session.getAllProjects().size()
                || !session.getRequest().isRecursive();
    }

    private static boolean isSameFolder(File one, File other) {
        try {
            return Files.isSameFile(one.toPath(), other.toPath());
        } catch (IOException missing) {
            return false;
        }
    }

    /** By this the executable tells which tests of an earlier recording to keep. Values may be secrets. */
    private List<String> command() {
        List<String> words = new ArrayList<>();
        words.add("mvn");
        words.addAll(session.getGoals());
        for (String name : session.getUserProperties().stringPropertyNames()) {
            words.add("-D" + name + ("false".equals(session.getUserProperties().getProperty(name)) ? "=false" : ""));
        }
        if (picksModules()) words.add("--projects");
        if (!session.getRequest().getActiveProfiles().isEmpty()
                || !session.getRequest().getInactiveProfiles().isEmpty()) {
            words.add("--activate-profiles");
        }
        return words;
    }
}
