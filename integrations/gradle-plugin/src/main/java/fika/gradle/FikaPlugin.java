package fika.gradle;

import fika.plugin.Release;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.testing.Test;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** Records the tests of every project, and has {@code check} judge them all at once. */
public final class FikaPlugin implements Plugin<Project> {
    private static final String ID = "fika.api-finder";

    @Override
    public void apply(Project project) {
        if (project.getParent() == null) {
            applyToRoot(project);
        } else if (!project.getRootProject().getPluginManager().hasPlugin(ID)) {
            throw new GradleException(
                    ID + " judges the whole build, so it belongs to the root project and not to " + project.getPath()
                            + ". Move it to the build script beside the settings, which may hold nothing else");
        }
    }

    private static void applyToRoot(Project root) {
        FikaExtension options = addOptions(root);
        root.getGradle().apply(script -> script.from(FikaPlugin.class.getResource("fika-classpath.init.gradle")));
        FileCollection executable = addExecutable(root, options);
        Provider<TestRuns> runs =
                root.getGradle().getSharedServices().registerIfAbsent("fikaTestRuns", TestRuns.class, none -> {});
        root.allprojects(project -> project.getTasks()
                .withType(Test.class)
                .configureEach(test -> RecordedTest.attach(test, executable, runs)));
        TaskProvider<FikaCheck> check = root.getTasks().register("fikaCheck", FikaCheck.class, task -> {
            configureCheck(task, options);
            task.getExecutable().from(executable);
            task.getTestRuns().set(runs);
            task.usesService(runs);
        });
        root.afterEvaluate(evaluated -> addToLifecycle(evaluated, check));
    }

    private static FikaExtension addOptions(Project root) {
        FikaExtension options = root.getExtensions().create("fika", FikaExtension.class);
        options.getSkip().convention(flag(root, "fika.skip"));
        options.getBaseline().convention(root.getLayout().getProjectDirectory().file(property(root, "fika.baseline")));
        options.getExecutable()
                .convention(root.getLayout().getProjectDirectory().file(property(root, "fika.executable")));
        String arguments = property(root, "fika.arguments").getOrElse("");
        if (!arguments.isEmpty()) options.getArguments().convention(Arrays.asList(arguments.split(",")));
        return options;
    }

    private static Provider<String> property(Project root, String name) {
        return root.getProviders().gradleProperty(name);
    }

    /** {@code -Pname} alone gives an empty value. */
    private static boolean flag(Project root, String name) {
        return property(root, name).getOrElse("false").matches("(?i)|true");
    }

    /** The copy that runs, or nothing under {@code skip}. A task makes it, as no project may resolve for another. */
    private static FileCollection addExecutable(Project root, FikaExtension options) {
        String name = File.separatorChar == '\\' ? "fika-api-finder.exe" : "fika-api-finder";
        TaskProvider<CopyExecutable> copy = root.getTasks().register("fikaExecutable", CopyExecutable.class, task -> {
            task.setDescription("Fetches the executable of fika-api-finder.");
            task.getSource().from(options.getExecutable().isPresent() ? options.getExecutable() : released(root));
            task.getTarget().set(root.getLayout().getBuildDirectory().file("fika/bin/" + name));
        });
        return root.files(late(() -> options.getSkip().get() ? Collections.emptyList() : copy));
    }

    /** From the repositories that the plugin came from. The root project often has none of its own. */
    private static FileCollection released(Project root) {
        Release release = new Release();
        String notation = String.join(":", release.group, release.name, release.version, release.classifier);
        return root.getBuildscript()
                .getConfigurations()
                .detachedConfiguration(root.getDependencies().create(notation + '@' + Release.EXTENSION));
    }

    private static void configureCheck(FikaCheck task, FikaExtension options) {
        Project root = task.getProject();
        task.setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
        task.setDescription("Fails on new calls into dependencies that no test runs.");
        task.getRoot().set(root.getProjectDir());
        task.getReports().set(root.getLayout().getBuildDirectory().dir("reports/fika"));
        task.getBaseline().set(options.getBaseline());
        task.getArguments().set(options.getArguments());
        task.getUpdateBaseline().set(flag(root, "fika.updateBaseline"));
        task.getPartial().set(root.provider(() -> !tasksOf(root, FikaPlugin::usualTests).stream()
                .allMatch(root.getGradle().getTaskGraph()::hasTask)));
        task.dependsOn(
                late(() -> options.getSkip().get() ? Collections.emptyList() : tasksOf(root, FikaPlugin::usualTests)));
        task.mustRunAfter(late(() -> tasksOf(root, FikaPlugin::evidence)));
    }

    private static List<Task> tasksOf(Project root, Function<Project, List<Task>> ofProject) {
        return root.getAllprojects().stream()
                .flatMap(project -> ofProject.apply(project).stream())
                .collect(Collectors.toList());
    }

    private static List<Task> usualTests(Project project) {
        return project.getPluginManager().hasPlugin("java")
                ? Collections.singletonList(project.getTasks().getByName("test"))
                : Collections.emptyList();
    }

    /** The tasks whose output the gate reads, if the build runs them. */
    private static List<Task> evidence(Project project) {
        List<Task> tasks = new ArrayList<>(project.getTasks().withType(Test.class));
        SourceSetContainer sets = project.getExtensions().findByType(SourceSetContainer.class);
        if (sets != null) sets.forEach(set -> tasks.add(project.getTasks().getByName(set.getClassesTaskName())));
        return tasks;
    }

    /** A root without code lacks these tasks, unless its script has made some by hand. */
    private static void addToLifecycle(Project root, TaskProvider<FikaCheck> check) {
        if (Stream.of("clean", "assemble", "check", "build")
                .noneMatch(root.getTasks().getNames()::contains)) {
            root.getPluginManager().apply(LifecycleBasePlugin.class);
        }
        for (String name : Arrays.asList("check", "build")) {
            if (!root.getTasks().getNames().contains(name)) root.getTasks().register(name);
        }
        root.getTasks().named("check").configure(task -> task.dependsOn(check));
        root.getTasks().named("build").configure(task -> task.dependsOn("check"));
    }

    /** Gradle calls it once all scripts have run. */
    private static Callable<Object> late(Callable<Object> value) {
        return value;
    }
}
