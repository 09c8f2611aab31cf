package fika.maven.plugin;

import fika.plugin.Gate;
import fika.plugin.Recorder;
import java.io.File;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** After the last module: prints the summary, writes the reports, and fails on a new untested call. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CheckMojo extends FikaMojo {
    /** The untested calls that are accepted. A relative path starts at the root of the build. */
    @Parameter(property = "fika.baseline")
    String baseline;

    /** Writes the baseline, accepting every call that is untested now. */
    @Parameter(property = "fika.updateBaseline")
    boolean updateBaseline;

    /** Further arguments of {@code analyze}. */
    @Parameter(property = "fika.arguments")
    List<String> arguments;

    @Override
    void run(RecordedBuild build) {
        CheckMojo ofTop = build.reachVerify(project, this);
        if (ofTop != null) ofTop.judge(build);
    }

    private void judge(RecordedBuild build) {
        if (skip || Recorder.isUnderRecord()) {
            Gate.warnNotApplied(console(), skip ? "the plugin's option `skip` is set" : Recorder.UNDER_RECORD);
            return;
        }
        File root = recorderOf(build).root();
        Gate.Options options = new Gate.Options();
        if (baseline != null) options.baseline = root.toPath().resolve(baseline).toFile();
        if (arguments != null) options.arguments = arguments;
        options.updatesBaseline = updateBaseline;
        options.updateCommand = "mvn verify -Dfika.updateBaseline";
        build.judge(options, console());
    }
}
