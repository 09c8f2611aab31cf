package fika.maven.plugin;

import java.io.File;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The settings of Surefire and Failsafe in one module. */
final class TestJvms {
    private static final String AGENT = "fika.agent";
    private static final Pattern ONE_PROPERTY = Pattern.compile("\\$\\{([^}]+)}");

    private TestJvms() {}

    /**
     * Puts a property before each {@code argLine}. Maven fills the line in only as the tests start, so it also gets
     * what JaCoCo and the command line have set by then.
     */
    static void makeRoomForAgent(MavenProject project) {
        project.getProperties().setProperty(AGENT, "");
        for (Plugin plugin : runnersOf(project)) {
            prependAgent(plugin, project.getProperties());
            plugin.getExecutions().forEach(execution -> prependAgent(execution, project.getProperties()));
        }
    }

    /** Surefire splits the line at spaces, and some versions take a backslash for an escape. */
    static void setAgent(MavenProject project, String option) {
        project.getProperties().setProperty(AGENT, '"' + option.replace(File.separatorChar, '/') + '"');
    }

    /** Whether the user has turned the tests of every module off. */
    static boolean areAllSkipped(MavenSession session) {
        return session.getProjects().stream().allMatch(project -> runnersOf(project).stream()
                .flatMap(plugin -> plugin.getExecutions().stream())
                .allMatch(execution -> hasSkipProperty(session, project) || hasSkipOption(execution)));
    }

    private static boolean hasSkipProperty(MavenSession session, MavenProject project) {
        Properties all = new Properties();
        Stream.of(project.getProperties(), session.getSystemProperties(), session.getUserProperties())
                .forEach(all::putAll);
        return Stream.of("skipTests", "maven.test.skip", "maven.test.skip.exec")
                .anyMatch(name -> Boolean.parseBoolean(all.getProperty(name)));
    }

    private static boolean hasSkipOption(ConfigurationContainer execution) {
        return Stream.of("skipTests", "skip", "skipExec", "skipITs")
                .anyMatch(name -> Boolean.parseBoolean(valueOf(execution, name)));
    }

    private static List<Plugin> runnersOf(MavenProject project) {
        return project.getBuildPlugins().stream()
                .filter(plugin -> plugin.getArtifactId().matches("maven-(surefire|failsafe)-plugin"))
                .collect(Collectors.toList());
    }

    private static void prependAgent(ConfigurationContainer holder, Properties properties) {
        String given = valueOf(holder, "argLine");
        if (given.contains(AGENT)) return;
        if (given.isEmpty()) given = "${argLine}";
        // On its own, a property that nobody sets stands for nothing. In a longer line it would stay as it is spelled.
        Matcher property = ONE_PROPERTY.matcher(given);
        if (property.matches() && !properties.containsKey(property.group(1))) {
            properties.setProperty(property.group(1), "");
        }
        Xpp3Dom line = new Xpp3Dom("argLine");
        line.setValue("${" + AGENT + "} " + given);
        Xpp3Dom options = new Xpp3Dom("configuration");
        options.addChild(line);
        Xpp3Dom old = (Xpp3Dom) holder.getConfiguration();
        for (Xpp3Dom other : old == null ? new Xpp3Dom[0] : old.getChildren()) {
            if (!other.getName().equals("argLine")) options.addChild(new Xpp3Dom(other));
        }
        holder.setConfiguration(options);
    }

    private static String valueOf(ConfigurationContainer holder, String name) {
        Xpp3Dom options = (Xpp3Dom) holder.getConfiguration();
        Xpp3Dom option = options == null ? null : options.getChild(name);
        return option == null || option.getValue() == null
                ? ""
                : option.getValue().trim();
    }
}
