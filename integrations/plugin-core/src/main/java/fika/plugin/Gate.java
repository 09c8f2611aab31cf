package fika.plugin;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Has {@code analyze} print the summary, write the reports and judge a build whose tests have run. */
public final class Gate {
    /** What the user has set. */
    public static final class Options {
        /** Null for the usual one. */
        public File baseline;

        public boolean updatesBaseline;
        public List<String> arguments = Collections.emptyList();
        /** As the user would type it, for messages. */
        public String updateCommand;
    }

    private static final String USUAL_BASELINE = "fika-baseline.json";
    private static final String[][] REPORTS = {
        {"--html", "report.html"}, {"--sarif", "results.sarif"}, {"--markdown", "summary.md"}
    };
    private static final int GATE_FAILED = 1;
    private static final int NO_VERDICT = 2;

    private final Executable executable;
    private final File root;
    private final File reports;
    private final Options options;
    private final Console console;

    public Gate(Executable executable, File root, File reports, Options options, Console console) {
        this.executable = executable;
        this.root = root;
        this.reports = reports;
        this.options = options;
        this.console = console;
    }

    /** A build that passes without a verdict must say so. */
    public static void warnNotApplied(Console console, String reason) {
        console.warn("The gate on untested calls was not applied: " + reason);
    }

    /** {@code isPartial} says that the user has left modules out, so that evidence may well be missing. */
    public void apply(boolean isPartial) {
        File named = options.baseline != null ? options.baseline : baselineOfOptions();
        File baseline = named != null ? named : new File(root, USUAL_BASELINE);
        if (options.updatesBaseline) {
            require(analyze(baseline, "--update-baseline"));
        } else if (named != null || baseline.exists()) {
            judge(baseline, isPartial);
        } else if (isPartial && !isInCi()) {
            summariseOnly("there is no " + USUAL_BASELINE + " yet. A build of all modules writes it");
        } else {
            begin(baseline);
        }
    }

    /** That of the arguments, or of the team's file of options. Null if they name none. */
    private File baselineOfOptions() {
        List<String> words = new ArrayList<>(Arrays.asList("plugin-step", "--step", "baseline", "--"));
        words.addAll(options.arguments);
        Executable.Outcome outcome = executable.run(root, words);
        if (outcome.status != 0) throw new Failure(outcome.complaint());
        return outcome.out.isEmpty() ? null : root.toPath().resolve(outcome.out).toFile();
    }

    private void judge(File baseline, boolean isPartial) {
        Executable.Outcome outcome = analyze(baseline);
        if (outcome.status == NO_VERDICT && isPartial && baseline.exists()) {
            summariseOnly("this build leaves modules out, and there is no verdict without them\n" + outcome.err);
        } else if (outcome.status == GATE_FAILED || !baseline.exists()) {
            throw new Failure(outcome.complaint() + "\nTo update the baseline: " + options.updateCommand);
        } else {
            require(outcome);
        }
    }

    /** A baseline that each run of CI wrote for itself would accept everything. */
    private void begin(File baseline) {
        if (isInCi()) {
            require(analyze(null));
            throw new Failure("There is no " + baseline + ", and a build in CI does not write one. Run `"
                    + options.updateCommand + "`, and commit the file");
        }
        require(analyze(baseline, "--update-baseline"));
        console.warn("Wrote " + baseline + ", which accepts the calls that are untested now."
                + " Commit it: from now on, a new untested call fails the build");
    }

    private void summariseOnly(String reason) {
        analyze(null);
        warnNotApplied(console, reason);
    }

    private void require(Executable.Outcome outcome) {
        if (outcome.status != 0) throw new Failure(outcome.complaint());
        console.warn(outcome.err);
    }

    /** Without a gate on new calls if {@code baseline} is null. */
    private Executable.Outcome analyze(File baseline, String... more) {
        List<String> words = new ArrayList<>(Arrays.asList("analyze", ".", "--sites-only"));
        addUnlessGiven(words, "--output-dir", reports);
        for (String[] report : REPORTS) {
            File file = new File(reports, report[1]);
            // A run without a verdict writes none, and that of an earlier build must not be published for it.
            file.delete();
            addUnlessGiven(words, report[0], file);
        }
        if (baseline != null) addUnlessGiven(words, "--baseline", baseline);
        Collections.addAll(words, more);
        words.addAll(options.arguments);
        Executable.Outcome outcome = executable.run(root, words);
        console.info(outcome.out);
        return outcome;
    }

    private void addUnlessGiven(List<String> words, String flag, File file) {
        if (options.arguments.stream().noneMatch(word -> word.equals(flag) || word.startsWith(flag + '='))) {
            Collections.addAll(words, flag, shown(file));
        }
    }

    private String shown(File file) {
        boolean isBelow = file.toPath().startsWith(root.toPath());
        return isBelow ? root.toPath().relativize(file.toPath()).toString() : file.getAbsolutePath();
    }

    private static boolean isInCi() {
        return Stream.of("CI", "JENKINS_URL", "TEAMCITY_VERSION", "TF_BUILD", "bamboo_buildKey", "CODEBUILD_BUILD_ID")
                .map(System::getenv)
                .anyMatch(value -> value != null && !value.matches("(?i)|false|0"));
    }
}
