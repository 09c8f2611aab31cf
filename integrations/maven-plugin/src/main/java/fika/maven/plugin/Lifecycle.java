package fika.maven.plugin;

import fika.plugin.Console;
import fika.plugin.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one declaration of the plugin do for the whole build: each module gets its goals, and its options. */
@Named("fika-plugin")
@Singleton
public final class Lifecycle extends AbstractMavenLifecycleParticipant {
    private static final String ARTIFACT = "fika-maven-plugin";

    @Override
    public void afterProjectsRead(MavenSession session) {
        MavenProject top = session.getProjects().stream()
                .filter(project -> declarationIn(project) != null)
                .min(Comparator.comparing(
                        project -> project.getBasedir().toPath().getNameCount()))
                .orElse(null);
        if (top == null) return;
        RecordedBuild.begin(session, top);
        Plugin declared = declarationIn(top).clone();
        for (MavenProject project : session.getProjects()) {
            addGoals(project, declared);
            TestJvms.makeRoomForAgent(project);
        }
    }

    /** A build that ends before {@code verify}, or fails, still leaves its recording. */
    @Override
    public void afterSessionEnd(MavenSession session) {
        Logger log = LoggerFactory.getLogger(Lifecycle.class);
        try {
            RecordedBuild.end(session, new Console(log::info, log::warn));
        } catch (Failure failure) {
            log.warn("Could not save the recording: {}", failure.getMessage());
        }
    }

    private static Plugin declarationIn(MavenProject project) {
        return project.getBuildPlugins().stream()
                .filter(plugin -> plugin.getArtifactId().equals(ARTIFACT))
                .findFirst()
                .orElse(null);
    }

    /** As the last plugin, so that a failure of Failsafe comes before the gate. */
    private static void addGoals(MavenProject project, Plugin declared) {
        Plugin plugin = declared.clone();
        List<PluginExecution> executions = new ArrayList<>();
        executions.add(execution("record", "process-test-classes", declared));
        executions.add(execution("check", "verify", declared));
        plugin.setExecutions(executions);
        List<Plugin> plugins = new ArrayList<>(project.getBuildPlugins());
        plugins.removeIf(other -> other.getArtifactId().equals(ARTIFACT));
        plugins.add(plugin);
        project.getBuild().setPlugins(plugins);
        project.getBuild().flushPluginMap();
    }

    private static PluginExecution execution(String goal, String phase, Plugin declared) {
        PluginExecution execution = new PluginExecution();
        execution.setId("fika-" + goal);
        execution.setPhase(phase);
        execution.addGoal(goal);
        Xpp3Dom options = (Xpp3Dom) declared.getConfiguration();
        if (options != null) execution.setConfiguration(new Xpp3Dom(options));
        return execution;
    }
}
